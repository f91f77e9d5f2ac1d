add_test(NAME installed
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/installed_test.sh" "${PROJECT_BINARY_DIR}" "${CMAKE_COMMAND}")
