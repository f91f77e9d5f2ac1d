# What users build and run their programs with. The build tree holds it as an installed one does: in bin/, include/ and
# lib/.
include(OuroPrograms.cmake)
add_custom_target(ouro_workloads)

# Never jump a stack's guard; drop unused code, which might start threads.
set(flags -fstack-clash-protection -ffunction-sections)
add_library(ouro_mpi_compile INTERFACE)
target_compile_options(ouro_mpi_compile INTERFACE ${flags} "-B${PROJECT_BINARY_DIR}/lib/ouro/counting"
                       $<$<C_COMPILER_ID:Clang>:-fno-integrated-as>)
target_include_directories(ouro_mpi_compile INTERFACE "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/ouro/mpi>")
add_dependencies(ouro_mpi_compile ouro_assembler)

function(ouro_wrapper name variable compiler)
  list(JOIN flags " " compile_flags)
  configure_file(wrapper.sh.in "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}" @ONLY)
endfunction()
ouro_wrapper(ouro-mpicc OURO_CC gcc)
ouro_wrapper(ouro-mpicxx OURO_CXX g++)

add_custom_command(OUTPUT other_names.c DEPENDS ouro_mpi_api WriteOtherNames.cmake VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DAPI=$<TARGET_FILE:ouro_mpi_api>" "-DMPICH=${OURO_MPICH_LIBRARY}"
          -DOUTPUT=other_names.c -P "${CMAKE_CURRENT_SOURCE_DIR}/WriteOtherNames.cmake")

# It goes by MPICH's names, so it has a folder of its own, where ldconfig cannot mistake it for the system's.
set(folder "${PROJECT_BINARY_DIR}/lib/ouro/mpich")
add_library(ouro_mpi SHARED other_names.c)
set_target_properties(ouro_mpi PROPERTIES UNITY_BUILD OFF NO_SONAME ON OUTPUT_NAME ouro_mpich
                      LIBRARY_OUTPUT_DIRECTORY "${folder}"
                      LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_libraries(ouro_mpi PRIVATE ouro_mpi_api)
set_property(TARGET ouro_mpi PROPERTY LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE,ouro_mpi_api,ouro_mpi_process)
# Each rank starts sooner, and is smaller, for every library that it need not load.
target_link_options(ouro_mpi PRIVATE -static-libstdc++ LINKER:--gc-sections
                    "LINKER:-soname,libmpich.so.12,-Bsymbolic-functions,--no-undefined,-z,now,-z,nodelete"
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
                    $<$<BOOL:${OURO_SANITIZE}>:-fsanitize=undefined>)
file(MAKE_DIRECTORY "${folder}")
foreach(name libmpich.so.12 libmpi.so.12)
  file(CREATE_LINK libouro_mpich.so "${folder}/${name}" SYMBOLIC)
endforeach()

add_library(ouro_rebuild_notice SHARED rebuild_notice.c)
set_target_properties(ouro_rebuild_notice PROPERTIES OUTPUT_NAME ouro_mpi LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
