ouro_find_package(libboost-test-dev Boost COMPONENTS unit_test_framework GLOBAL)
ouro_library(test_support PUBLIC Boost::unit_test_framework ouro_support PkgConfig::systemc)
target_compile_options(ouro_test_support PRIVATE -O0)
