# What users build their programs with. The build tree holds it as an installed one does: in bin/, include/ and lib/.
include(OuroPrograms.cmake)
add_custom_target(ouro_workloads)

# Count blocks; never jump a stack's guard; keep each call's return address; drop unused code that names what we lack.
set(flags -fsanitize-coverage=trace-pc -fstack-clash-protection -fno-optimize-sibling-calls -ffunction-sections)
add_library(ouro_mpi_compile INTERFACE)
target_compile_options(ouro_mpi_compile INTERFACE ${flags})
target_include_directories(ouro_mpi_compile INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/../include>")
configure_file(../include/mpi.h "${PROJECT_BINARY_DIR}/include/ouro/mpi/mpi.h" COPYONLY)

function(ouro_wrapper name variable compiler)
  list(JOIN flags " " compile_flags)
  configure_file(wrapper.sh.in "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}" @ONLY)
endfunction()
ouro_wrapper(ouro-mpicc OURO_CC gcc)
ouro_wrapper(ouro-mpicxx OURO_CXX g++)

# One object, so that all of it is linked or none. Optimized in every build type: MPI_Init must be a tail call.
add_library(ouro_rank STATIC shim_clocks.c shim_library_state.c shim_process.c)
set_target_properties(ouro_rank PROPERTIES UNITY_BUILD ON POSITION_INDEPENDENT_CODE ON
                      ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
ouro_warnings(ouro_rank)
target_compile_options(ouro_rank PRIVATE -O2 -fno-builtin -fno-sanitize=all -U_FORTIFY_SOURCE)

add_custom_command(OUTPUT stubs.c DEPENDS ouro_mpi_api WriteStubs.cmake VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DAPI=$<TARGET_FILE:ouro_mpi_api>" -DOUTPUT=stubs.c
          -P "${CMAKE_CURRENT_SOURCE_DIR}/WriteStubs.cmake")
add_library(ouro_mpi SHARED relaunch.c stubs.c)
set_target_properties(ouro_mpi PROPERTIES UNITY_BUILD OFF LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
target_compile_definitions(ouro_mpi PRIVATE _GNU_SOURCE)
ouro_warnings(ouro_mpi)
target_compile_options(ouro_mpi PRIVATE -fno-sanitize=all) # Any program may link it.
