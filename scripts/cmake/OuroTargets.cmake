# How every folder declares its target.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  # Assertions stay on and there is no debug information, which would double the build time.
  add_compile_options(-O2)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(OuroSanitizers)

# Adds each folder of `parent` that has a CMakeLists.txt.
function(ouro_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

# For each target of Ouro's own code: the warnings, and the sanitizers if the build has them.
function(ouro_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                                           -Wno-missing-field-initializers $<$<BOOL:${OURO_WERROR}>:-Werror>)
  ouro_sanitize(${target})
endfunction()

# ouro_library(NAME [SOURCES ...] [PUBLIC ...] [PRIVATE ...]) makes `ouro_NAME`, by default from every .cpp file of
# the folder. Headers are included by their path below systemc/, host/, tb/ or tests/, as in "topology/torus.hpp".
function(ouro_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  if(NOT arg_SOURCES)
    file(GLOB arg_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  string(REGEX MATCH "^[^/]+" layer "${folder}")
  add_library(ouro_${name} STATIC ${arg_SOURCES})
  target_include_directories(ouro_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${layer}>")
  target_link_libraries(ouro_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  ouro_warnings(ouro_${name})
endfunction()

# ouro_embed(NAME FILE) makes "embedded/NAME.hpp", in which `embedded::NAME` is the file's text.
function(ouro_embed name file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" text)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/embedded/${name}.hpp" @ONLY CONTENT [[
#pragma once
namespace ouro::embedded {
inline constexpr const char* @name@ = R"embedded(@text@)embedded";
}
]])
endfunction()
