#include "mpi/collectives/trees.hpp"

#include <vector>

namespace ouro::mpi {
namespace {

/// One place's links in a tree that stops at subtrees of `reach` places.
struct TreeNode {
    struct Child {
        int place;
        int places;  ///< That its subtree would have in a team without end.
    };

    TreeNode(const Team& team, int radix, int reach) {
        for (; places < reach && team.me % (places * radix) == 0; places *= radix) {
            const int end = std::min(team.me + places * radix, team.size);
            for (int child = team.me + places; child < end; child += places) children.push_back({child, places});
        }
        if (places < reach) parent = team.me - team.me % (places * radix);
    }

    int places = 1;
    int parent = Team::outside;
    std::vector<Child> children;  ///< Nearest first.
};

}  // namespace

int subtree_size(const Team& team) {
    return std::min(TreeNode(team, 2, team.size).places, team.size - team.me);
}

Task broadcast_by_tree(Team team, Bytes data) {
    const TreeNode node(team, 2, team.size);
    if (node.parent != Team::outside) team.receive(node.parent, data);
    co_await team.all_done();
    for (auto child = node.children.rbegin(); child != node.children.rend(); ++child) team.send(child->place, data);
    co_await team.all_done();
}

Task reduce_by_tree(Team team, Bytes data, const Reduction& reduction, int radix) {
    const TreeNode node(team, radix, team.size);
    const int at_once = std::min(radix - 1, static_cast<int>(node.children.size()));
    const Buffer scratch = Buffer::allocate(at_once * data.size());
    const Blocks operands(scratch.bytes(), at_once);
    for (int first = 0; first < std::ssize(node.children); first += at_once) {
        const int count = std::min(at_once, static_cast<int>(node.children.size()) - first);
        for (int index = 0; index < count; ++index) team.receive(node.children[first + index].place, operands[index]);
        co_await team.all_done();
        for (int index = 0; index < count; ++index) team.append(reduction, data, operands[index]);
    }
    if (node.parent != Team::outside) team.send(node.parent, data);
    co_await team.all_done();
}

Task roll_call(Team team, int radix) {
    return gather_by_tree(team, Blocks({}, team.size), team.me, radix, team.size);
}

Task gather_by_tree(Team team, Blocks blocks, int own, int radix, int reach) {
    const TreeNode node(team, radix, reach);
    for (const auto& child : node.children)
        team.receive(child.place, blocks.range(own + child.place - team.me, child.places));
    co_await team.all_done();
    if (node.parent != Team::outside) team.send(node.parent, blocks.range(own, node.places));
    co_await team.all_done();
}

Task scatter_by_tree(Team team, Blocks blocks, int own) {
    const TreeNode node(team, 2, team.size);
    if (node.parent != Team::outside) team.receive(node.parent, blocks.range(own, node.places));
    co_await team.all_done();
    for (auto child = node.children.rbegin(); child != node.children.rend(); ++child) {
        team.send(child->place, blocks.range(own + child->place - team.me, child->places));
    }
    co_await team.all_done();
}

}  // namespace ouro::mpi
