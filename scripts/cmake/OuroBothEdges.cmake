# Verilator needs an evaluation to notice a falling edge, which costs a third of a cycle's time. So fast models are built
# from a copy of the RTL that acts on both edges, and one toggle of the clock is one cycle. That is the same circuit only
# if all its state changes at one clock's rising edge, which CheckOneTrigger.cmake sees in a model of the original.
function(ouro_copy_for_both_edges source copy)
  file(READ "${source}" text)
  string(REGEX REPLACE "([^A-Za-z0-9_$])posedge([^A-Za-z0-9_$])" "\\1edge\\2" text "${text}")
  cmake_path(GET source FILENAME name)
  file(WRITE "${copy}.new" "`line 1 \"${name}\" 0\n${text}")
  file(COPY_FILE "${copy}.new" "${copy}" ONLY_IF_DIFFERENT)
endfunction()
