ouro_test(import LIBRARIES ouro_sandbox Boost::iostreams)
add_dependencies(test_import ouro)
