ouro_find(path OURO_SCOTCH_HEADERS libscotch-dev scotch.h PATH_SUFFIXES scotch)
ouro_find(library OURO_SCOTCH libscotch-dev scotch)
ouro_find(library OURO_SCOTCH_ERRORS libscotch-dev scotcherr)

ouro_library(mapping PUBLIC ouro_formats ouro_mpi_placement ouro_traffic
             PRIVATE "${OURO_SCOTCH}" "${OURO_SCOTCH_ERRORS}")
target_include_directories(ouro_mapping SYSTEM PRIVATE "${OURO_SCOTCH_HEADERS}")
