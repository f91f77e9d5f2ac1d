# Writes OUTPUT, the C source of the functions that the library MPICH has and the archive API does not: the PMPI_ name
# of each that it does have, and for all others one that fails by its name.
function(functions_of variable)
  execute_process(COMMAND "${NM}" --defined-only ${ARGN} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " [TW] MPI[XIR]?_[A-Za-z0-9_]+\n" names "${symbols}")
  list(TRANSFORM names REPLACE " . (.*)\n" "\\1")
  set(${variable} ${names} PARENT_SCOPE)
endfunction()
functions_of(ours "${API}")
functions_of(lacking -D "${MPICH}")
list(REMOVE_ITEM lacking ${ours})
set(all ${ours} ${lacking})
list(FILTER all INCLUDE REGEX "^MPIX?_")

set(text [[
#ifdef __x86_64__
#define JUMP "jmp "
#else
#define JUMP "b "
#endif
/* A jump leaves the arguments and the return address as they are. */
#define PROFILED(name) __asm__(".text\n.globl P" #name "\n.type P" #name ", %function\nP" #name ": " JUMP #name);
#define LACKING(name) int name(void) { return ouro_lacks(#name); }
int ouro_lacks(const char* function);
]])
list(TRANSFORM all REPLACE ".+" "PROFILED(\\0)\n")
list(TRANSFORM lacking REPLACE ".+" "LACKING(\\0)\n")
file(WRITE "${OUTPUT}" "${text}" ${all} ${lacking})
