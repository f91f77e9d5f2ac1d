add_test(NAME docs COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/docs_test.py")
set_tests_properties(docs PROPERTIES ENVIRONMENT "OURO_BUILD=${PROJECT_BINARY_DIR}")
