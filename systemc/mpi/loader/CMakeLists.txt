ouro_find_module(libdw-dev libdw)
ouro_find_module(libelf-dev libelf)
ouro_library(mpi_loader PUBLIC ouro_support PRIVATE PkgConfig::libdw PkgConfig::libelf ${CMAKE_DL_LIBS})
