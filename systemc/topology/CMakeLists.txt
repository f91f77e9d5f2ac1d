ouro_library(topology PUBLIC ouro_support)
