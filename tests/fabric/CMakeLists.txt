# A flat torus is as much C++ as all its routers together, so these are few, small and not optimized.
function(ouro_wired_torus class x y z depth)
  ouro_model(${class} TOP ouro_bare_torus SOURCES ${OURO_RTL_ROUTER} ${OURO_RTL_TORUS} OPTIMIZE -O0
             ARGS -GSizeX=${x} -GSizeY=${y} -GSizeZ=${z} -GDepth=${depth} -GFlitBits=${OURO_FLIT_BITS})
endfunction()

set(package "${PROJECT_SOURCE_DIR}/rtl/torus/ouro_torus_pkg.sv")
ouro_wired_torus(Wired5 5 1 1 2)
ouro_wired_torus(Wired3x2 3 2 1 4)
ouro_wired_torus(Wired1x2x2 1 2 2 3)
ouro_model(StrapFunctions TOP strap_functions OPTIMIZE -O0
           SOURCES "${PROJECT_SOURCE_DIR}/rtl/router/ouro_pkg.sv" "${package}" strap_functions.sv)

ouro_test(fabric LIBRARIES ouro_nic Wired5 Wired3x2 Wired1x2x2 StrapFunctions)
