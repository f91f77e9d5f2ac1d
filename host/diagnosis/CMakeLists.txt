ouro_find_module(libdw-dev libdw)
ouro_embed(rank_grids_js rank_grids.js)
ouro_library(diagnosis PUBLIC ouro_mpi_runtime ouro_formats ouro_report PRIVATE PkgConfig::libdw)
