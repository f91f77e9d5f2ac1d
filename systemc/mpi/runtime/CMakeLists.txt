ouro_library(mpi_runtime PUBLIC ouro_mpi_loader ouro_nic)
