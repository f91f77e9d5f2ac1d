#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mpi/api/attributes.hpp"
#include "mpi/common/datatype.hpp"

namespace ouro::mpi {

struct Type;

/// The call that made a datatype, with its arguments in the order of MPI_Type_get_contents.
struct Recipe {
    int combiner = MPI_COMBINER_NAMED;
    std::vector<int> integers;
    std::vector<MPI_Aint> addresses;
    std::vector<std::shared_ptr<Type>> types;
};

/// Throws for arguments that make no datatype.
Datatype layout_by(const Recipe& recipe);

struct Type {
    std::shared_ptr<const Datatype> layout;
    bool is_committed = false;
    std::string name;
    MPI_Datatype lasting_handle = MPI_DATATYPE_NULL;  ///< Only of one that is never freed.
    Recipe recipe;
    Attributes attributes;
    int handles = 1;  ///< MPI_Type_get_contents hands out more.
};

}  // namespace ouro::mpi
