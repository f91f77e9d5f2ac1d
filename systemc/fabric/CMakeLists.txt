if(NOT OURO_FLIT_BITS MATCHES "^(32|64|96|128|160|192|224|256)$")
  message(FATAL_ERROR "OURO_FLIT_BITS is a multiple of 32 from 32 to 256, not ${OURO_FLIT_BITS}")
endif()
set(packages ${OURO_RTL_ROUTER})
list(FILTER packages INCLUDE REGEX "_pkg.sv$")
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")

# fabric/layout.hpp, from the RTL's packages.
ouro_model(LayoutWriter TOP ouro_layout SOURCES ${packages} ouro_layout.sv OPTIMIZE -O0
           ARGS -GFlitBits=${OURO_FLIT_BITS})
add_executable(ouro_write_layout write_layout.cpp)
set_target_properties(ouro_write_layout PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(ouro_write_layout PRIVATE ..)
target_link_libraries(ouro_write_layout PRIVATE LayoutWriter)
add_custom_command(
  OUTPUT "${generated}/fabric/layout.hpp"
  COMMAND ouro_write_layout
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different layout.hpp "${generated}/fabric/layout.hpp"
  DEPENDS ouro_write_layout
  VERBATIM)
add_custom_target(ouro_layout DEPENDS "${generated}/fabric/layout.hpp")

include(OuroBothEdges)
set(both_edges_rtl "")
foreach(source IN LISTS OURO_RTL_ROUTER)
  cmake_path(GET source FILENAME name)
  set(copy "${CMAKE_CURRENT_BINARY_DIR}/both_edges/${name}")
  ouro_copy_for_both_edges("${source}" "${copy}")
  list(APPEND both_edges_rtl "${copy}")
endforeach()

set(rtl_text "")
foreach(source IN LISTS OURO_RTL_NETWORK)
  file(READ "${source}" text)
  string(APPEND rtl_text "${text}")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${OURO_RTL_NETWORK})
string(SHA256 rtl_hash "${OURO_FLIT_BITS} ${rtl_text}")
string(SUBSTRING ${rtl_hash} 0 16 rtl_hash)
configure_file(rtl_hash.cpp.in rtl_hash.cpp @ONLY)

# One router per number of dimensions and pipeline, with the most and deepest VCs: the straps say how much of it to use.
# The optimizations that are turned off move work out of the RTL's guards, or copy the guards.
set(speed -O3 --x-assign fast --x-initial fast -fno-dfg -fno-split)
# A waveform of the deeper pipeline is rare, and its models take long to optimize.
set(traced_level_2 -Og)
set(traced_level_3 -O0)
set(models UnicastRoute FastLinkRegisters)
foreach(dimensions 1 2 3)
  foreach(hop_cycles 2 3)
    set(kind ${dimensions}Hop${hop_cycles})
    set(parameters -GDimensions=${dimensions} -GFlitBits=${OURO_FLIT_BITS} -GDepth=16 -GHopCycles=${hop_cycles})
    ouro_model(FastRouter${kind} TOP ouro_router SOURCES ${both_edges_rtl}
               OPTIMIZE -fno-tree-vectorize ARGS ${parameters} ${speed})
    ouro_model(TracedRouter${kind} TOP ouro_router SOURCES ${OURO_RTL_ROUTER} ouro_router_view.sv
               TRACE ONE_TRIGGER "posedge clk_i" OPTIMIZE ${traced_level_${hop_cycles}}
               ARGS ${parameters} --no-trace-params --trace-max-array 4 --unroll-count 1 -fno-expand)
    list(APPEND models FastRouter${kind} TracedRouter${kind})
  endforeach()
endforeach()
ouro_model(FastLinkRegisters TOP ouro_link_registers SOURCES ${both_edges_rtl}
           ARGS -GPorts=6 -GFlitBits=${OURO_FLIT_BITS} -GLinkCycles=8 ${speed})
ouro_model(UnicastRoute TOP ouro_unicast_route SOURCES ${OURO_RTL_ROUTER} ARGS -GDimensions=3 ${speed})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "write_layout.cpp$")
ouro_library(fabric SOURCES ${sources} "${CMAKE_CURRENT_BINARY_DIR}/rtl_hash.cpp" "${generated}/fabric/layout.hpp"
             PUBLIC ouro_topology PRIVATE ${models})
add_dependencies(ouro_fabric ouro_layout)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/rtl_hash.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(ouro_fabric PUBLIC "$<BUILD_INTERFACE:${generated}>")
