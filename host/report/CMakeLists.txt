ouro_find(file OURO_CHART_JS libjs-chart.js chart.min.js PATHS /usr/share/javascript/chart.js)

# ouro_embed(NAME FILE) makes "embedded/NAME.hpp", in which `embedded::NAME` is the file's text.
function(ouro_embed name file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" text)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/embedded/${name}.hpp" @ONLY CONTENT [[
#pragma once
namespace ouro::embedded {
inline constexpr const char* @name@ = R"embedded(@text@)embedded";
}
]])
endfunction()

ouro_embed(chart_js "${OURO_CHART_JS}")
ouro_embed(page_css page.css)
ouro_embed(page_js page.js)
ouro_embed(link_map_js link_map.js)

ouro_library(report PUBLIC ouro_simulation ouro_statistics)
target_include_directories(ouro_report PUBLIC "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/generated>")
