#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace ouro::mpi {

constexpr std::string_view file_name_in(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

/// MPI, and what compilers link by themselves. Counting passes over their code, and reports name its caller instead.
inline bool is_runtime_library(std::string_view path) {
    constexpr std::array stems{"libouro_mpich.", "libmpich.",  "libmpi.",   "libmpichfort.", "ld-linux",
                               "linux-vdso.",    "libc.",      "libm.",     "libpthread.",   "libdl.",
                               "librt.",         "libstdc++.", "libgcc_s.", "libgomp.",      "libgfortran.",
                               "libquadmath.",   "libomp.",    "libasan.",  "libtsan.",      "libubsan.",
                               "liblsan.",       "vgpreload_"};
    return std::ranges::any_of(stems, [&](std::string_view stem) { return file_name_in(path).starts_with(stem); });
}

}  // namespace ouro::mpi
