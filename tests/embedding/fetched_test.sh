#!/usr/bin/env bash
# Builds and runs the example with FetchContent, from the git URL of this checkout's last commit.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

git clone --quiet --bare "$root" ouro.git
cp -r "$root/docs/example" .
fetch="include(FetchContent)
FetchContent_Declare(Ouro GIT_REPOSITORY file://$scratch/ouro.git GIT_TAG $(git -C "$root" rev-parse HEAD))
FetchContent_MakeAvailable(Ouro)"
lists=$(<example/CMakeLists.txt)
echo "${lists/find_package(Ouro REQUIRED)/$fetch}" >example/CMakeLists.txt

cmake -S example -B build -G Ninja
test -d build/_deps/ouro-src
cmake --build build
build/messages | grep 'core_10 got hello'
build/memory | grep 'read 42: TLM_OK_RESPONSE'
