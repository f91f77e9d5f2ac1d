ouro_test(formats LIBRARIES ouro_formats ouro_sandbox)
