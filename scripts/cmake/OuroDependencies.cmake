# Finding what Ouro needs. Whatever is missing is named with its Debian package.

# Stops the configure step, unless find_package(Ouro) is asking: then that call decides what follows.
macro(ouro_missing what debian_package)
  set(Ouro_NOT_FOUND_MESSAGE "Ouro needs ${what}: install the Debian package ${debian_package}")
  if(NOT CMAKE_FIND_PACKAGE_NAME STREQUAL "Ouro")
    message(FATAL_ERROR "${Ouro_NOT_FOUND_MESSAGE}")
  endif()
  set(Ouro_FOUND FALSE)
  return()
endmacro()

# ouro_find_package(DEBIAN_PACKAGE NAME [find_package arguments])
macro(ouro_find_package debian_package name)
  find_package(${name} ${ARGN} QUIET)
  if(NOT ${name}_FOUND)
    ouro_missing(${name} ${debian_package})
  endif()
endmacro()

# Makes the target PkgConfig::MODULE.
macro(ouro_find_module debian_package module)
  pkg_check_modules(${module} QUIET IMPORTED_TARGET GLOBAL ${module})
  if(NOT ${module}_FOUND)
    ouro_missing(${module} ${debian_package})
  endif()
endmacro()

# ouro_find(program|library|path|file VARIABLE DEBIAN_PACKAGE NAME [find_* arguments])
function(ouro_find kind variable debian_package name)
  cmake_language(CALL find_${kind} ${variable} ${name} ${ARGN})
  if(NOT ${variable})
    ouro_missing(${name} ${debian_package})
  endif()
endfunction()

ouro_find_package(pkg-config PkgConfig)
ouro_find_package(libfmt-dev fmt)
ouro_find_package(libboost-dev Boost 1.74)
ouro_find_package(zlib1g-dev ZLIB)
ouro_find_package(libc6-dev Threads)
ouro_find_module(libsystemc-dev systemc)
# Debian's library was built as C++17, and refuses to link with code that announces another standard.
target_compile_definitions(PkgConfig::systemc INTERFACE SC_CPLUSPLUS=201703L)
