ouro_find_package(libboost-iostreams-dev Boost COMPONENTS iostreams GLOBAL)

ouro_library(import PUBLIC ouro_formats PRIVATE Boost::iostreams ouro_mpi_placement)
