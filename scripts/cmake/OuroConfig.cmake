# What find_package(Ouro) reads. It defines the target Ouro::systemc.
if(NOT TARGET Ouro::systemc)
  include("${CMAKE_CURRENT_LIST_DIR}/OuroDependencies.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/OuroTargets.cmake")
endif()
