# ouro_tb_program(NAME) makes tb/bin/ouro_NAME from the folder. It lends Verilator's run-time library to its models.
function(ouro_tb_program name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(ouro_${name} ${sources})
  target_link_libraries(ouro_${name} PRIVATE ouro_tb_models "$<LINK_LIBRARY:WHOLE_ARCHIVE,ouro_verilated>")
  set_target_properties(ouro_${name} PROPERTIES ENABLE_EXPORTS ON
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tb/bin")
  ouro_warnings(ouro_${name})
endfunction()
