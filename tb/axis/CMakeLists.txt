foreach(bench streams two_tori netlist memory)
  add_test(NAME axis_${bench} COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/run.py" ${bench}
                                      --build "${PROJECT_BINARY_DIR}" --flit-bits ${OURO_FLIT_BITS})
endforeach()
