ouro_find_package(libcli11-dev CLI11)

# A command is one file, NAME_command.cpp, that registers itself. NAME_command.cmake links what only it needs.
file(GLOB commands CONFIGURE_DEPENDS *_command.cpp)
file(GLOB plumbing CONFIGURE_DEPENDS *.cpp)
list(FILTER plumbing EXCLUDE REGEX "(_command|/main)\\.cpp$")

ouro_library(cli SOURCES ${plumbing} PUBLIC ouro_formats ouro_processes ouro_report ouro_statistics ouro_nic ouro_simulation
             PRIVATE ouro_recording ouro_wave CLI11::CLI11)
# CLI11 takes long to optimize, and runs once.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)

add_executable(ouro main.cpp ${commands})
target_link_libraries(ouro PRIVATE ouro_cli)
ouro_warnings(ouro)

file(GLOB needs CONFIGURE_DEPENDS *_command.cmake)
foreach(need IN LISTS needs)
  include("${need}")
endforeach()
