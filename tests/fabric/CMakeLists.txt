# A flat torus is as much C++ as all its routers together, so these are few, small and not optimized.
function(ouro_wired_torus class x y z depth vcs two_orders)
  ouro_model(${class} TOP ouro_bare_torus SOURCES ${OURO_RTL_ROUTER} ${OURO_RTL_TORUS} OPTIMIZE -O0
             ARGS -GSizeX=${x} -GSizeY=${y} -GSizeZ=${z} -GDepth=${depth} -GVcs=${vcs} "-GTwoOrders=1'b${two_orders}"
                  -GFlitBits=${OURO_FLIT_BITS} --assert --unroll-count 1 -fno-expand ${ARGN})
endfunction()

set(package "${PROJECT_SOURCE_DIR}/rtl/torus/ouro_torus_pkg.sv")
ouro_wired_torus(Wired5 5 1 1 2 6 0)
ouro_wired_torus(Wired3x2 3 2 1 4 4 1)
ouro_wired_torus(Wired2x2x2 2 2 2 3 6 1)
ouro_wired_torus(WiredMesh 3 2 1 8 4 1 "-GMesh=1'b1" -GHopCycles=3 -GLinkCycles=2)
ouro_model(StrapFunctions TOP strap_functions OPTIMIZE -O0
           SOURCES "${PROJECT_SOURCE_DIR}/rtl/router/ouro_pkg.sv" "${package}" strap_functions.sv)

ouro_test(fabric LIBRARIES ouro_nic Wired5 Wired3x2 Wired2x2x2 WiredMesh StrapFunctions)

add_test(NAME clocking COMMAND "${CMAKE_COMMAND}" "-DVERILATOR=${VERILATOR_BIN}" "-DVERILATOR_ROOT=${VERILATOR_ROOT}"
         "-DHELPERS=${PROJECT_SOURCE_DIR}/scripts/cmake" -P "${CMAKE_CURRENT_SOURCE_DIR}/clocking_test.cmake")
