ouro_find(file OURO_CHART_JS libjs-chart.js chart.min.js PATHS /usr/share/javascript/chart.js)

ouro_embed(chart_js "${OURO_CHART_JS}")
ouro_embed(page_css page.css)
ouro_embed(page_js page.js)
ouro_embed(link_map_js link_map.js)
ouro_embed(source_map_js source_map.js)

ouro_library(report PUBLIC ouro_simulation ouro_statistics)
target_include_directories(ouro_report PUBLIC "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/generated>")
