ouro_library(model PUBLIC ouro_traffic)
