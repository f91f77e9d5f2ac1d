#include "board/comparison.hpp"

#include <fmt/format.h>

#include <map>
#include <thread>

#include "endpoint/endpoint.hpp"
#include "fabric/fabric_options.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

void wait_until(Board& board, Cycle end, const std::function<void(Cycle)>& progress) {
    for (Cycle before = 0; before < end;) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        const Cycle now = board.status(Node{}).cycle;
        if (now <= before) throw RunFailure(fmt::format("the board stopped at cycle {}", with_commas(before)));
        progress(before = now);
    }
}

std::string describe(const std::optional<BoardDelivery>& delivery) {
    if (!delivery) return "nothing";
    return fmt::format("a {}{} of {} from node {}, tag {}, at cycle {}", delivery->corrupt ? "corrupt " : "",
                       delivery->multicast ? "multicast" : "unicast", counted(delivery->bytes, "byte"),
                       number(delivery->source), delivery->tag, with_commas(delivery->cycle));
}

/// Adds where a node's log first differs, if it does.
void compare_log(Node node, const std::vector<BoardDelivery>& logged, const std::vector<BoardDelivery>& predicted,
                 std::map<Cycle, std::string>& differences) {
    for (std::size_t row = 0; row < std::max(logged.size(), predicted.size()); ++row) {
        const auto seen = row < logged.size() ? std::optional(logged[row]) : std::nullopt;
        const auto due = row < predicted.size() ? std::optional(predicted[row]) : std::nullopt;
        if (seen == due) continue;
        differences.emplace(std::min(seen ? seen->cycle : last_cycle, due ? due->cycle : last_cycle),
                            fmt::format("node {} of the board got {}; in the simulation it got {}", number(node),
                                        describe(seen), describe(due)));
        return;
    }
}

}  // namespace

void check_bitstream(const BoardIdentity& board, const std::optional<Torus>& wanted) {
    const auto has_other_side = [&](int axis) { return wanted->side(axis) != board.torus.side(axis); };
    if (wanted && (has_other_side(0) || has_other_side(1) || has_other_side(2))) {
        throw BadInput(fmt::format("the board holds a torus of {}, not {}", board.torus.name(), wanted->name()));
    }
    const auto longest = static_cast<std::size_t>(board.flit_bytes) * board.max_beats;
    if (8 * board.flit_bytes != flit_bits() || longest != segment_bytes()) {
        throw BadInput(fmt::format("the board has {}-bit flits and packets of up to {} bytes; this build has {} and {}",
                                   8 * board.flit_bytes, longest, flit_bits(), segment_bytes()));
    }
}

Comparison run_and_compare(Board& board, const Prediction& prediction, const std::function<void(Cycle)>& progress) {
    constexpr Cycle time_for_strays = 1000;
    board.start();
    wait_until(board, std::min(prediction.cycles + time_for_strays, last_board_cycle), progress);

    Comparison comparison;
    std::map<Cycle, std::string> differences;
    for (const Node node : board.identity().torus.nodes()) {
        const NodeStatus status = board.status(node);
        const auto logged = board.deliveries(node);
        comparison.messages += status.sent;
        comparison.deliveries += logged.size();
        if (!logged.empty()) comparison.cycles = std::max(comparison.cycles, logged.back().cycle);
        compare_log(node, logged, prediction.deliveries[number(node)], differences);
        if (status.dropped || status.log_overflowed) {
            differences.emplace(last_cycle, fmt::format("node {} of the board {}", number(node),
                                                        status.dropped ? "dropped a packet" : "got too many packets"));
        }
    }
    if (!differences.empty()) comparison.difference = differences.begin()->second;
    return comparison;
}

}  // namespace ouro
