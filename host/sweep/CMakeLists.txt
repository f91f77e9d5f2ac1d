ouro_library(sweep PUBLIC ouro_report ouro_model ouro_processes)
# A sweep's time is all in its runs, and optimizing JSON code takes long.
target_compile_options(ouro_sweep PRIVATE -O0)
