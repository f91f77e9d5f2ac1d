set(OURO_VIRTUAL_BOARD 3x3 CACHE STRING "The torus of `ouro board --virtual`, of 2 to 16 nodes")
if(NOT OURO_VIRTUAL_BOARD MATCHES "^[0-9]+(x[0-9]+)?(x[0-9]+)?$")
  message(FATAL_ERROR "OURO_VIRTUAL_BOARD is a torus such as 4, 3x3 or 2x2x2, not ${OURO_VIRTUAL_BOARD}")
endif()
string(REPLACE x ";" sides "${OURO_VIRTUAL_BOARD}x1x1")
list(POP_FRONT sides size_x size_y size_z)

# The routers are those of ouro_ulx3s. The serial line is faster, since each bit is simulated.
set(cycles_per_bit 4)
ouro_model(VerilatedBoard TOP ouro_board OPTIMIZE -Og
           SOURCES ${OURO_RTL_NETWORK} ${OURO_RTL_FPGA}
           ARGS -GSizeX=${size_x} -GSizeY=${size_y} -GSizeZ=${size_z} -GDataBits=${OURO_FLIT_BITS}
                -GVcs=4 -GDepth=4 -GHopCycles=3 -GCyclesPerBit=${cycles_per_bit}
                --x-assign fast --x-initial fast -fno-dfg -fno-split)

ouro_library(board PUBLIC ouro_simulation PRIVATE VerilatedBoard)
target_compile_definitions(ouro_board PRIVATE OURO_CYCLES_PER_BIT=${cycles_per_bit})
# Verilator's headers cannot follow SystemC's, which the other files include.
set_source_files_properties(virtual_board.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
