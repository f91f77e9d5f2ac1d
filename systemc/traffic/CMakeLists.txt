ouro_library(traffic PUBLIC ouro_nic)

# A pattern registers itself, so nothing refers to its file, and a linker would leave it out of a library.
file(GLOB patterns CONFIGURE_DEPENDS patterns/*.cpp)
add_library(ouro_patterns OBJECT ${patterns})
target_link_libraries(ouro_patterns PRIVATE ouro_topology)
ouro_warnings(ouro_patterns)
target_link_libraries(ouro_traffic INTERFACE $<TARGET_OBJECTS:ouro_patterns>)
add_dependencies(ouro_traffic ouro_patterns)
