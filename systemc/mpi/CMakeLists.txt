# A rank's process holds api -> collectives -> process -> common, and the simulator runtime -> binary, common.
# `program` and `assembler` are what users build their programs with.
ouro_find(file OURO_MPICH_HEADER libmpich-dev mpich/mpi.h)
ouro_find(library OURO_MPICH_LIBRARY libmpich-dev mpich)

# Our mpi.h, among links to MPICH's other headers and its Fortran modules.
set(headers "${PROJECT_BINARY_DIR}/include/ouro/mpi")
configure_file(include/mpi.h.in "${headers}/mpi.h" @ONLY)
cmake_path(GET OURO_MPICH_HEADER PARENT_PATH mpich)
foreach(name mpi_proto.h mpio.h mpif.h mpi.mod mpi_base.mod mpi_constants.mod mpi_sizeofs.mod)
  file(CREATE_LINK "${mpich}/${name}" "${headers}/${name}" SYMBOLIC)
endforeach()

# As ouro_library, for code that goes into ranks. Users' programs load it, and they have no AddressSanitizer.
function(ouro_rank_library name)
  ouro_library(${name} ${ARGN})
  set_target_properties(ouro_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(ouro_${name} PRIVATE -fno-semantic-interposition -fno-sanitize=address)
endfunction()

ouro_add_folders(.)
