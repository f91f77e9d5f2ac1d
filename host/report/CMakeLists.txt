ouro_library(report PUBLIC ouro_simulation)
