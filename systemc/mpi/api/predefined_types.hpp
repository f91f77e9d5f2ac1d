#pragma once

#include "mpi/api/session.hpp"
#include "mpi/common/predefined.hpp"

namespace ouro::mpi {

inline void add_predefined_types(HandleTable<Type>& types) {
    for (const auto& [handle, name, layout] : predefined_types())
        types.predefine(handle, std::make_shared<Type>(Type{std::make_shared<Datatype>(layout), true, name, handle}));
}

}  // namespace ouro::mpi
