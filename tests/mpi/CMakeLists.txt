ouro_find(program OURO_MPICH_CC libmpich-dev mpicc.mpich)
ouro_find(program OURO_MPICH_CXX libmpich-dev mpicxx.mpich)
ouro_find(program OURO_MPICH_EXEC mpich mpiexec.mpich)
ouro_find(program OURO_GDB gdb gdb)
ouro_find(program OURO_CLANG clang-14 clang-14)

ouro_test(mpi LIBRARIES ouro_sandbox ouro_simulation)
set(programs "${PROJECT_BINARY_DIR}/tests/bin/mpi")
target_compile_definitions(test_mpi PRIVATE "OURO_MPI_PROGRAMS=\"${programs}\"" "OURO_PREFIX=\"${PROJECT_BINARY_DIR}\"")
add_dependencies(test_mpi ouro)

file(GLOB sources CONFIGURE_DEPENDS programs/*.c programs/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  ouro_mpi_program(mpi_${name} FILE "${programs}/${name}" SOURCES "${source}" LIBRARIES m)
  # They stand for users' programs, and some go wrong on purpose.
  target_compile_options(mpi_${name} PRIVATE -O0 -fno-sanitize=all)
  target_link_options(mpi_${name} PRIVATE -fno-sanitize=address)
  add_dependencies(test_mpi mpi_${name})
endforeach()

# These must print the same under MPICH.
foreach(file messages.c collectives.c windows.c objects.c isolation.cpp ../../../systemc/workloads/stencil/stencil.c)
  cmake_path(GET file STEM name)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/programs/${file}")
  add_custom_command(OUTPUT "${programs}/${name}.mpich" DEPENDS "${source}" programs/check.h VERBATIM
    COMMAND "$<IF:$<STREQUAL:${name},isolation>,${OURO_MPICH_CXX},${OURO_MPICH_CC}>" -w "${source}"
            -o "${programs}/${name}.mpich")
  target_sources(test_mpi PRIVATE "${programs}/${name}.mpich")
endforeach()
