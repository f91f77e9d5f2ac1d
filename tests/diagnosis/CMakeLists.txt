ouro_find(program OURO_OTF2_PRINT otf2-tools otf2-print)
ouro_test(diagnosis LIBRARIES ouro_sandbox ouro_diagnosis)
add_dependencies(test_diagnosis ouro)
