# What find_package(OuroRedistribute) reads. It defines the target Ouro::redistribute, which brings no MPI with it:
# link it before ScaLAPACK and your MPI.
if(NOT TARGET Ouro::redistribute)
  get_filename_component(ouro_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(Ouro::redistribute STATIC IMPORTED)
  set_target_properties(Ouro::redistribute PROPERTIES IMPORTED_LOCATION "${ouro_prefix}/lib/libouro_redistribute.a"
                        INTERFACE_INCLUDE_DIRECTORIES "${ouro_prefix}/include" INTERFACE_LINK_LIBRARIES "stdc++;m")
  unset(ouro_prefix)
endif()
