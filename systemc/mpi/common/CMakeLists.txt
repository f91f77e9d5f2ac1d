ouro_rank_library(mpi_common PUBLIC Boost::headers)
target_include_directories(ouro_mpi_common SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/include/ouro/mpi")
