# What find_package(Ouro) reads. It defines the target Ouro::systemc.
if(NOT TARGET Ouro::systemc)
  set(Ouro_FOUND TRUE)
  include("${CMAKE_CURRENT_LIST_DIR}/OuroDependencies.cmake")
  if(Ouro_FOUND)
    include("${CMAKE_CURRENT_LIST_DIR}/OuroTargets.cmake")
  endif()
endif()
