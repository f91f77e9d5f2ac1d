# AddressSanitizer and UndefinedBehaviorSanitizer, for Ouro's own code. Verilator's models are built as ever.
option(OURO_SANITIZE "Check Ouro's own code for undefined behaviour and bad addresses as it runs" OFF)

if(OURO_SANITIZE)
  set(OURO_SANITIZERS -fsanitize=address,undefined,float-cast-overflow)
  add_library(ouro_sanitizer_support OBJECT "${PROJECT_SOURCE_DIR}/tests/support/sanitizer_support.c")
endif()

# Options that the target sets later win, such as -O0 or -fno-sanitize=all.
function(ouro_sanitize target)
  if(NOT OURO_SANITIZE)
    return()
  endif()
  # Optimizing checked code takes long, and pays only in the simulator itself.
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  if(folder MATCHES "^systemc/" AND NOT folder MATCHES "^systemc/mpi/")
    target_compile_options(${target} PRIVATE -O1)
  else()
    target_compile_options(${target} PRIVATE -O0)
  endif()
  target_compile_options(${target} PRIVATE ${OURO_SANITIZERS} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "EXECUTABLE")
    target_link_options(${target} PRIVATE ${OURO_SANITIZERS})
    target_link_libraries(${target} PRIVATE ouro_sanitizer_support)
  endif()
endfunction()
