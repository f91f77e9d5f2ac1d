ouro_rank_library(mpi_common PUBLIC Boost::headers)
