ouro_library(nic PUBLIC ouro_fabric ouro_endpoint PkgConfig::systemc)
