# These parts of the fabric and the NIC are compiled again here, since linking their libraries would make every edit of
# the RTL wait for the simulator's models.
set(shared fabric/channel.cpp fabric/probe.cpp fabric/straps.cpp fabric/watchdog.cpp nic/packet_format.cpp)
list(TRANSFORM shared PREPEND "${PROJECT_SOURCE_DIR}/systemc/")
ouro_library(tb_models SOURCES rtl_routing.cpp ${shared} PUBLIC ouro_topology PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(ouro_tb_models ouro_layout)
target_include_directories(ouro_tb_models PUBLIC "${PROJECT_BINARY_DIR}/systemc/fabric/generated")

# What scripts/regress needs to compile models that fit these programs.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/tb/tools.json" CONTENT [[
{"compiler": "@CMAKE_CXX_COMPILER@", "launcher": "@CMAKE_CXX_COMPILER_LAUNCHER@",
 "verilator": "@VERILATOR_BIN@", "verilator_root": "@VERILATOR_ROOT@"}
]] @ONLY)
