ouro_test(wave LIBRARIES ouro_sandbox ouro_wave)
add_dependencies(test_wave ouro)
