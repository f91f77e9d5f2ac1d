ouro_find(file OURO_MEMCHECK_HEADER valgrind valgrind/memcheck.h)
ouro_rank_library(mpi_process PUBLIC ouro_mpi_common)
