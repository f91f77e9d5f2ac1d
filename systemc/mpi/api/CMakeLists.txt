ouro_library(mpi_api PUBLIC ouro_mpi_collectives)
target_include_directories(ouro_mpi_api PRIVATE ../include)
# Thin and many: optimizing them harder costs more build time than it would ever save.
target_compile_options(ouro_mpi_api PRIVATE $<$<NOT:$<BOOL:${OURO_SANITIZE}>>:-O1>)

# For an executable that runs ranks. Only the programs that it loads call these functions.
add_library(ouro_mpi_exports INTERFACE)
target_link_libraries(ouro_mpi_exports INTERFACE "$<LINK_LIBRARY:WHOLE_ARCHIVE,ouro_mpi_api>")
target_link_options(ouro_mpi_exports INTERFACE "LINKER:--export-dynamic-symbol=MPI_*"
                    "LINKER:--export-dynamic-symbol=ouro_rank_*" "LINKER:--export-dynamic-symbol=ouro_is_simulator")
