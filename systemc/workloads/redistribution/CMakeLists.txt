# The planner needs no MPI. Its objects go into `ouro` too.
file(GLOB planner CONFIGURE_DEPENDS planner/*.cpp)
ouro_library(redistribution_planner SOURCES ${planner})
set_target_properties(ouro_redistribution_planner PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Only a program that calls p?gemr2d may need ScaLAPACK, so that is an object of its own in the archive.
file(GLOB core CONFIGURE_DEPENDS *.cpp)
file(GLOB gemr2d CONFIGURE_DEPENDS gemr2d/*.cpp)
set_source_files_properties(${core} ${planner} PROPERTIES UNITY_GROUP core)
set_source_files_properties(${gemr2d} PROPERTIES UNITY_GROUP gemr2d)

# Makes `ouro_NAME`, which is libouro_redistribute.a in that folder of the build.
function(ouro_redistribution_library name folder)
  ouro_library(${name} SOURCES ${core} ${gemr2d} ${ARGN})
  target_include_directories(ouro_${name} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
  set_target_properties(ouro_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD_MODE GROUP
                        OUTPUT_NAME ouro_redistribute ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
endfunction()

# For any MPI that has MPICH's binary interface, as Ouro's has.
ouro_redistribution_library(redistribute lib $<TARGET_OBJECTS:ouro_redistribution_planner>)
cmake_path(GET OURO_MPICH_HEADER PARENT_PATH mpich_headers)
target_include_directories(ouro_redistribute SYSTEM PUBLIC "$<BUILD_INTERFACE:${mpich_headers}>")
target_compile_definitions(ouro_redistribute PRIVATE MPICH_SKIP_MPICXX)

# Ouro's wrappers find this build first, which counts its instructions.
ouro_redistribution_library(redistribute_counted lib/ouro/mpich ${planner})
target_link_libraries(ouro_redistribute_counted PUBLIC ouro_mpi_compile)
configure_file(include/ouro_redistribute.h "${PROJECT_BINARY_DIR}/include/ouro/mpi/ouro_redistribute.h" COPYONLY)

ouro_workload(redistribute SOURCES benchmark/main.c LIBRARIES ouro_redistribute_counted)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(OuroRedistributeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(package/ouro-redistribute.pc.in ouro-redistribute.pc @ONLY)
install(FILES include/ouro_redistribute.h DESTINATION include)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/ouro-redistribute.pc" DESTINATION lib/pkgconfig)
install(FILES package/OuroRedistributeConfig.cmake "${CMAKE_CURRENT_BINARY_DIR}/OuroRedistributeConfigVersion.cmake"
        DESTINATION lib/cmake/OuroRedistribute)
