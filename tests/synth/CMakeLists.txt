add_test(NAME synth COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/synth_test.py")
