ouro_test(workloads LIBRARIES ouro_sandbox)
add_dependencies(test_workloads ouro)
