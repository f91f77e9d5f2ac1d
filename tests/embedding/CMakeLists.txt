add_test(NAME installed
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/installed_test.sh" "${PROJECT_BINARY_DIR}" "${CMAKE_COMMAND}")

ouro_test(embedding LIBRARIES ouro_systemc)
target_compile_definitions(test_embedding PRIVATE SC_INCLUDE_DYNAMIC_PROCESSES)
