# ouro_mpi_program(TARGET FILE path SOURCES ... [LIBRARIES ...]) builds what ouro-mpicc would, at `path`.
# A static library that goes into one links `ouro_mpi_compile`, for <mpi.h> and to have its work counted.
function(ouro_mpi_program target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FILE" "SOURCES;LIBRARIES")
  cmake_path(GET arg_FILE PARENT_PATH folder)
  cmake_path(GET arg_FILE FILENAME name)
  file(RELATIVE_PATH to_lib "${folder}" "${PROJECT_BINARY_DIR}/lib/ouro/mpich")
  add_executable(${target} ${arg_SOURCES})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME "${name}" RUNTIME_OUTPUT_DIRECTORY "${folder}"
                        BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/${to_lib}")
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} ouro_mpi_compile ouro_mpi)
  target_compile_options(${target} PRIVATE -g1)
  ouro_warnings(${target})
endfunction()

# ouro_workload(NAME [SOURCES ...] [LIBRARIES ...]) makes the target `workload_NAME`, by default from every .c and .cpp
# file of the folder. It is built with `ouro`, and `ouro mpirun NAME` runs it.
function(ouro_workload name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  if(NOT arg_SOURCES)
    file(GLOB arg_SOURCES CONFIGURE_DEPENDS *.c *.cpp)
  endif()
  ouro_mpi_program(workload_${name} FILE "${PROJECT_BINARY_DIR}/lib/ouro/workloads/${name}"
                   SOURCES ${arg_SOURCES} LIBRARIES ${arg_LIBRARIES})
  add_dependencies(ouro_workloads workload_${name})
endfunction()
