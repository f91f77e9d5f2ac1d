ouro_find_package(nlohmann-json3-dev nlohmann_json GLOBAL)
ouro_find_module(libtomlplusplus-dev tomlplusplus)
ouro_find(library OURO_LIBCSV libcsv-dev csv)

ouro_library(formats PUBLIC ouro_traffic ouro_mpi_placement nlohmann_json::nlohmann_json
             PRIVATE PkgConfig::tomlplusplus "${OURO_LIBCSV}")
target_compile_definitions(ouro_formats PUBLIC "OURO_VERSION=\"${PROJECT_VERSION}\"")
set_source_files_properties(json_result.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
