ouro_test(board LIBRARIES ouro_board ouro_formats ouro_sandbox)
add_dependencies(test_board ouro)
