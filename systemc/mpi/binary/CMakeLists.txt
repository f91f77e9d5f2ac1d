ouro_find_module(libdw-dev libdw)
ouro_find_module(libelf-dev libelf)
ouro_library(mpi_binary PUBLIC ouro_support PRIVATE PkgConfig::libdw PkgConfig::libelf)
