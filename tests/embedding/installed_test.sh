#!/usr/bin/env bash
# Installs Ouro, moves the installation, and uses its commands and its SystemC library from there.
set -euo pipefail
script=$(realpath "$0")
build=$1
cmake=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# prints TEXT COMMAND...
prints() {
    local output
    output=$("${@:2}")
    [[ $output == *"$1"* ]] || { echo "'${*:2}' printed '$output', without '$1'" && exit 1; }
}

"$cmake" --install "$build" --prefix first >/dev/null
prefix="$scratch/moved here"
mv first "$prefix"
PATH="$prefix/bin:$PATH"
if grep -rlF "$build" "$prefix/lib/cmake" "$prefix"/bin/ouro-*; then
    echo "those files point into the build tree" && exit 1
fi

prints 'every delivery checked' ouro run --torus 3x3 --warmup 0 --cycles 50 --wave run.fst --report run.html
test -s run.fst
test -s run.html
test -s "$prefix/share/ouro/rtl/router/ouro_router.sv"

# The checkout's own Yosys is at hand, which spares a second download.
mkdir tools
ln -s "$(cd "$(dirname "$script")/../../scripts" && python3 -c 'from synthesis import tools; print(tools.yosys())')" tools/yosys
PATH="$scratch/tools:$PATH" XDG_CACHE_HOME="$scratch/cache" prints 'module ouro_torus_1(' ouro-synth torus --torus 1 --export -

cat >size.c <<'C'
#include <mpi.h>
#include <stdio.h>
int main(int argc, char** argv) {
    int one = 1, ranks;
    MPI_Init(&argc, &argv);
    MPI_Allreduce(&one, &ranks, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    printf("%d ranks\n", ranks);
    return MPI_Finalize();
}
C
ouro-mpicc size.c -o size
prints '4 ranks' ouro mpirun -n 4 ./size
ouro mpirun -n 4 stencil >/dev/null

# This is the example of release 0.1.0, which must keep working. Before you change it, keep a copy to build here.
prints 6e8e7cd888cf6716 sha256sum <(cat "$prefix"/share/doc/ouro/docs/example/{CMakeLists.txt,messages.cpp,memory.cpp})
"$cmake" -S "$prefix/share/doc/ouro/docs/example" -B example -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
"$cmake" --build example >/dev/null
prints 'core_10 got hello' example/messages
prints 'read 42: TLM_OK_RESPONSE' example/memory
prints 'read 0: TLM_ADDRESS_ERROR_RESPONSE' example/memory

mkdir optional
cat >optional/CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.25)
project(Optional CXX)
find_package(Ouro QUIET)
message(STATUS "found ${Ouro_FOUND}: ${Ouro_NOT_FOUND_MESSAGE}")
CMAKE
prints 'found 0: Ouro needs ZLIB: install the Debian package zlib1g-dev' \
    "$cmake" -S optional -B optional/build -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_DISABLE_FIND_PACKAGE_ZLIB=ON

# The redistribution library, under MPICH and under Ouro: by pkg-config, and by its CMake package.
programs=$(dirname "$0")/../redistribution/programs
ln -s "$prefix" linked
read -r -a flags < <(PKG_CONFIG_PATH=linked/lib/pkgconfig pkg-config --cflags --libs ouro-redistribute)
mpicc.mpich "$programs/library_check.c" "${flags[@]}" -o library_check
prints '2 cases passed' ouro mpirun -n 4 ./library_check 2
mkdir relinked
cat >relinked/CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.25)
project(Relinked C)
find_package(OuroRedistribute 0.1 REQUIRED)
add_executable(check "$programs/gemr2d_check.c")
target_compile_definitions(check PRIVATE _GNU_SOURCE)
target_link_libraries(check PRIVATE Ouro::redistribute scalapack-mpich)
CMAKE
CC=mpicc.mpich "$cmake" -S relinked -B relinked/build -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
"$cmake" --build relinked/build >/dev/null
prints ', 0 different' mpiexec.mpich -n 2 relinked/build/check 2
