ouro_find(program OURO_MPIEXEC mpich mpiexec.mpich)
# Not by pkg-config, whose entry for this library brings in Open MPI.
ouro_find(library OURO_SCALAPACK libscalapack-mpich-dev scalapack-mpich)

file(GLOB suites CONFIGURE_DEPENDS *_test.cpp)
ouro_test(redistribution SOURCES ${suites} LIBRARIES ouro_redistribution_planner ouro_fabric ouro_sandbox)
target_compile_definitions(test_redistribution PRIVATE "MPIEXEC=\"${OURO_MPIEXEC}\""
                           "SANITIZERS=\"${OURO_SANITIZERS}\"")
add_dependencies(test_redistribution ouro)

# Programs for MPICH, which Ouro runs too.
function(ouro_mpich_program target source)
  add_executable(${target} programs/${source}.c)
  target_link_libraries(${target} PRIVATE ouro_redistribute "${OURO_SCALAPACK}" "${OURO_MPICH_LIBRARY}")
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  ouro_warnings(${target})
endfunction()

foreach(check library_check scalapack_check gemr2d_check gemr2d_faults)
  ouro_mpich_program(mpich_${check} ${check})
  string(TOUPPER "MPICH_${check}" macro)
  target_compile_definitions(test_redistribution PRIVATE "${macro}=\"$<TARGET_FILE:mpich_${check}>\"")
  add_dependencies(test_redistribution mpich_${check})
endforeach()
ouro_mpich_program(bench_gemr2d bench_gemr2d)

add_executable(bench_planning EXCLUDE_FROM_ALL bench_planning.cpp)
target_link_libraries(bench_planning PRIVATE ouro_redistribution_planner fmt::fmt)
target_include_directories(bench_planning PRIVATE "${PROJECT_SOURCE_DIR}/tests")
set_target_properties(bench_planning PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
ouro_warnings(bench_planning)
