ouro_find_module(libotf2-trace-dev otf2)
ouro_library(otf2 PUBLIC ouro_mpi_runtime ouro_formats PRIVATE PkgConfig::otf2)
