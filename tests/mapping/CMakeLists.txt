ouro_find(program OURO_SCOTCH_GMAP scotch scotch_gmap)

ouro_test(mapping LIBRARIES ouro_mapping ouro_sandbox)
add_dependencies(test_mapping ouro)
