ouro_test(model LIBRARIES ouro_model ouro_sandbox)
add_dependencies(test_model ouro)
