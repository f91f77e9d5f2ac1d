ouro_library(wave PUBLIC ouro_nic ouro_formats PRIVATE Threads::Threads)
