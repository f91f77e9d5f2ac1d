ouro_rank_library(mpi_api PUBLIC ouro_mpi_collectives PRIVATE fmt::fmt-header-only)
target_include_directories(ouro_mpi_api SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/include/ouro/mpi")
# Thin and many: optimizing them harder costs more build time than it would ever save.
target_compile_options(ouro_mpi_api PRIVATE $<$<NOT:$<BOOL:${OURO_SANITIZE}>>:-O1>)
