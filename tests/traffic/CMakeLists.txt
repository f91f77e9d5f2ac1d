ouro_test(traffic LIBRARIES ouro_traffic)
