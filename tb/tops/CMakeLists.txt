# Benches of ouro_torus and ouro_axi_torus. It lends Verilator's run-time library to its models.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ouro_top_bench ${sources})
target_link_libraries(ouro_top_bench PRIVATE ouro_tb_models ${CMAKE_DL_LIBS}
                                             "$<LINK_LIBRARY:WHOLE_ARCHIVE,ouro_verilated>")
target_compile_options(ouro_top_bench PRIVATE -O1)
set_target_properties(ouro_top_bench PROPERTIES ENABLE_EXPORTS ON
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tb/bin")
ouro_warnings(ouro_top_bench)
