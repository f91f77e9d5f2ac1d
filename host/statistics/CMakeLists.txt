ouro_library(statistics PUBLIC ouro_formats ouro_nic PRIVATE ouro_traffic)
