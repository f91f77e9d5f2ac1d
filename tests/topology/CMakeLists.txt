# The tests of `ouro multicast` hold the RTL to the same vectors.
ouro_library(worm_vectors SOURCES worm_vectors.cpp PUBLIC ouro_topology)
target_compile_definitions(ouro_worm_vectors PRIVATE "OURO_WORM_VECTORS=\"${CMAKE_CURRENT_SOURCE_DIR}/data/worms.txt\"")
target_compile_options(ouro_worm_vectors PRIVATE -O0)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
ouro_test(topology SOURCES ${sources} LIBRARIES ouro_worm_vectors)

add_executable(bench_plans EXCLUDE_FROM_ALL bench_plans.cpp)
set_target_properties(bench_plans PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
target_link_libraries(bench_plans PRIVATE ouro_worm_vectors)
ouro_warnings(bench_plans)
