# The planner needs no MPI. Its objects go into `ouro`, and into the library for another MPI.
file(GLOB planner CONFIGURE_DEPENDS planner/*.cpp)
ouro_library(redistribution_planner SOURCES ${planner})
set_target_properties(ouro_redistribution_planner PROPERTIES POSITION_INDEPENDENT_CODE ON)

# ouro_redistribution_library(NAME MPI_TARGET) makes `ouro_NAME`: the whole library, for that target's <mpi.h>.
function(ouro_redistribution_library name mpi)
  set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  if(mpi STREQUAL "ouro_mpi_compile")
    # All of a program's code must count its instructions.
    file(GLOB planner CONFIGURE_DEPENDS "${folder}/planner/*.cpp")
  else()
    set(planner $<TARGET_OBJECTS:ouro_redistribution_planner>)
  endif()
  ouro_library(${name} SOURCES ${sources} ${planner} PUBLIC ${mpi})
  target_include_directories(ouro_${name} PUBLIC "$<BUILD_INTERFACE:${folder}/include>"
                             PRIVATE "${PROJECT_SOURCE_DIR}/systemc")
  set_target_properties(ouro_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

# For users of ouro-mpicc, who link it with -louro_redistribute -lstdc++.
ouro_redistribution_library(redistribute ouro_mpi_compile)
set_target_properties(ouro_redistribute PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
configure_file(include/ouro_redistribute.h "${PROJECT_BINARY_DIR}/include/ouro/mpi/ouro_redistribute.h" COPYONLY)

ouro_workload(redistribute SOURCES benchmark/main.c LIBRARIES ouro_redistribute)
