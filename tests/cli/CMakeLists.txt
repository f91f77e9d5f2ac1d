ouro_test(cli LIBRARIES ouro_cli)
