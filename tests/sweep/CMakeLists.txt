ouro_test(sweep LIBRARIES ouro_sweep ouro_sandbox)
add_dependencies(test_sweep ouro)
