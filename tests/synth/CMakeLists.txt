add_test(NAME synth COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/synth_test.py")
set_tests_properties(synth PROPERTIES COST 1) # The longest, so it starts first.
add_test(NAME crossings COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/crossings_test.py")
