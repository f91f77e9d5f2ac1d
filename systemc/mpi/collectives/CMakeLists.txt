ouro_library(mpi_collectives PUBLIC ouro_mpi_runtime)
# In a unity build g++ warns of each file-local type in a coroutine's frame, as if the file were a header.
target_compile_options(ouro_mpi_collectives PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
