ouro_test(statistics LIBRARIES ouro_statistics)
