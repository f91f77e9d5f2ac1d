cmake_minimum_required(VERSION 3.25)
project(OuroExample CXX)

find_package(Ouro REQUIRED)

foreach(example messages memory)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE Ouro::systemc)
endforeach()
