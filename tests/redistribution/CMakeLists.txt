ouro_find_module(libmpich-dev mpich)
ouro_find(program OURO_MPIEXEC mpich mpiexec.mpich)
# Not by pkg-config, whose entry for this library brings in Open MPI.
ouro_find(library OURO_SCALAPACK libscalapack-mpich-dev scalapack-mpich)

add_library(redistribution_mpich INTERFACE)
target_link_libraries(redistribution_mpich INTERFACE PkgConfig::mpich)
target_compile_definitions(redistribution_mpich INTERFACE MPICH_SKIP_MPICXX)
ouro_redistribution_library(redistribute_mpich redistribution_mpich)
target_compile_options(ouro_redistribute_mpich PRIVATE -O0)

file(GLOB suites CONFIGURE_DEPENDS *_test.cpp)
ouro_test(redistribution SOURCES ${suites} LIBRARIES ouro_redistribution_planner ouro_fabric ouro_sandbox)
target_compile_definitions(test_redistribution PRIVATE "MPIEXEC=\"${OURO_MPIEXEC}\""
                           "SANITIZERS=\"${OURO_SANITIZERS}\"")
add_dependencies(test_redistribution ouro)

foreach(check library_check scalapack_check)
  add_executable(mpich_${check} programs/${check}.c)
  target_link_libraries(mpich_${check} PRIVATE ouro_redistribute_mpich)
  set_target_properties(mpich_${check} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  ouro_warnings(mpich_${check})
  string(TOUPPER "MPICH_${check}" macro)
  target_compile_definitions(test_redistribution PRIVATE "${macro}=\"$<TARGET_FILE:mpich_${check}>\"")
  add_dependencies(test_redistribution mpich_${check})
endforeach()
target_link_libraries(mpich_scalapack_check PRIVATE "${OURO_SCALAPACK}")

add_executable(bench_planning EXCLUDE_FROM_ALL bench_planning.cpp)
target_link_libraries(bench_planning PRIVATE ouro_redistribution_planner fmt::fmt)
target_include_directories(bench_planning PRIVATE "${PROJECT_SOURCE_DIR}/tests")
set_target_properties(bench_planning PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
ouro_warnings(bench_planning)
