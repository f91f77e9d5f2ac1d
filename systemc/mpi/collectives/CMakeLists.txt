# Ranks run the algorithms, and the simulator rehearses them to choose among them.
set(in_simulator choice.cpp link_budget.cpp multicast_forecast.cpp rehearsal.cpp)
set(in_ranks between_groups.cpp collective.cpp operations.cpp)
file(GLOB algorithms CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM algorithms ${in_simulator} ${in_ranks})

# In a unity build g++ warns of each file-local type in a coroutine's frame, as if the file were a header.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
ouro_rank_library(mpi_algorithms SOURCES ${algorithms} PUBLIC ouro_mpi_common)
ouro_rank_library(mpi_collectives SOURCES ${in_ranks} PUBLIC ouro_mpi_algorithms ouro_mpi_process)
ouro_library(mpi_choice SOURCES ${in_simulator} PUBLIC ouro_mpi_algorithms ouro_mpi_runtime)
