ouro_library(nic PUBLIC ouro_fabric PkgConfig::systemc)
