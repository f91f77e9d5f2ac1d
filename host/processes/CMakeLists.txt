ouro_find_package(libboost-filesystem-dev Boost COMPONENTS filesystem GLOBAL)
ouro_library(processes PUBLIC ouro_formats PRIVATE Boost::filesystem)
# Boost.Process takes long to optimize, and only starts programs.
target_compile_options(ouro_processes PRIVATE -O0)
