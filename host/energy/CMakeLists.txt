ouro_library(energy PUBLIC ouro_formats ouro_nic)
