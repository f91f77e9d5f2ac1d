ouro_library(traffic PUBLIC ouro_nic)
