# Code that sees only <mpi.h>, a folder each. `ouro_workload` is in ../mpi/program/OuroPrograms.cmake.
ouro_add_folders(.)
