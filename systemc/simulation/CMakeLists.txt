ouro_library(simulation PUBLIC ouro_traffic)
