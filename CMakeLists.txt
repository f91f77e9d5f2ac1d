cmake_minimum_required(VERSION 3.25)
project(
  Ouro
  VERSION 0.2.0
  DESCRIPTION "A torus network-on-chip to synthesize and to run programs on"
  LANGUAGES C CXX)

set(OURO_FLIT_BITS 32 CACHE STRING "Width of a flit: a multiple of 32, from 32 to 256")
option(OURO_BUILD_TESTS "Build the tests and the RTL benches" ${PROJECT_IS_TOP_LEVEL})
option(OURO_WERROR "Treat warnings in Ouro's own code as errors" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/scripts/cmake")
include(OuroTargets)
include(OuroDependencies)
include(OuroVerilator)

add_subdirectory(rtl)
if(NOT PROJECT_IS_TOP_LEVEL)
  # A project that embeds Ouro needs the network alone, and none of the commands' dependencies.
  foreach(folder support topology fabric endpoint nic ouro)
    add_subdirectory(systemc/${folder})
  endforeach()
else()
  ouro_add_folders(systemc)
  ouro_add_folders(host)
  include(OuroInstall)
endif()

if(OURO_BUILD_TESTS)
  enable_testing()
  include(OuroTests)
  ouro_add_folders(tb)
  ouro_add_folders(tests)
endif()
