# The library that users embed: Ouro::systemc.
ouro_library(systemc PUBLIC ouro_nic)
add_library(Ouro::systemc ALIAS ouro_systemc)
set_target_properties(ouro_systemc PROPERTIES EXPORT_NAME systemc)
target_compile_features(ouro_systemc PUBLIC cxx_std_20)
