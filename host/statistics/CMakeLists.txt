ouro_library(statistics PUBLIC ouro_formats $<TARGET_NAME_IF_EXISTS:ouro_nic>)
