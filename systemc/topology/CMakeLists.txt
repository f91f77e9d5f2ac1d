file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB plans CONFIGURE_DEPENDS plans/*.cpp)

# A plan registers itself, so nothing refers to its file, and a linker would leave it out. They are therefore compiled
# as one with plan.cpp.
list(FILTER sources EXCLUDE REGEX "/plan\\.cpp$")
list(PREPEND plans "${CMAKE_CURRENT_SOURCE_DIR}/plan.cpp")
list(JOIN plans "\"\n#include \"" includes)
file(CONFIGURE OUTPUT plans.cpp CONTENT "#include \"@includes@\"\n" @ONLY)
ouro_library(topology SOURCES ${sources} "${CMAKE_CURRENT_BINARY_DIR}/plans.cpp" PUBLIC ouro_support)
