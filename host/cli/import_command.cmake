target_link_libraries(ouro PRIVATE ouro_import)
