# Writes OUTPUT: an empty C function for each that the archive API gives to programs. The linker checks a program
# against these, and at run time the simulator's own come first.
execute_process(COMMAND "${NM}" --defined-only "${API}" OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " T (MPI|ouro_rank)_[A-Za-z0-9_]+\n" functions "${symbols}")
list(TRANSFORM functions REPLACE " T (.*)\n" "void \\1(void) {}\n")
file(WRITE "${OUTPUT}" ${functions})
