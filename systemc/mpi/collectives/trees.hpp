#pragma once

#include "mpi/collectives/team.hpp"

// Algorithms on a k-nomial tree with place 0 at its root. A subtree is a range of places.
namespace ouro::mpi {

/// Places in this rank's subtree of the binomial tree, its own included.
int subtree_size(const Team& team);

Task broadcast_by_tree(Team team, Bytes data);

/// Leaves the result in the root's `data`, and spoils the others'. Keeps the order of the operands.
Task reduce_by_tree(Team team, Bytes data, const Reduction& reduction, int radix);

/// The root learns that every rank has come.
Task roll_call(Team team, int radix);

/// Block `own` is this rank's; those of its subtree follow. Every `reach`-th place, a power of `radix`, ends up with
/// the blocks up to the next such place.
Task gather_by_tree(Team team, Blocks blocks, int own, int radix, int reach);
Task scatter_by_tree(Team team, Blocks blocks, int own);

}  // namespace ouro::mpi
