#include "wave/flit_marks.hpp"

#include <fmt/format.h>
#include <verilated_fst_c.h>

#include <array>
#include <utility>

#include "FollowedView.h"

namespace ouro {

class FlitMarks::Router : public WaveGuest {
public:
    Router(VerilatedContext& context, Node node) : model_(&context, fmt::format("followed{}", number(node)).c_str()) {}

    void trace(VerilatedFstC& file) override { model_.trace(&file, 99); }
    void set_clock(bool /*level*/) override { model_.eval(); }
    bool drive(bool /*is_at_rest*/) override {
        model_.out_i = std::exchange(kinds[0], 0);
        model_.tap_i = std::exchange(kinds[1], 0);
        return false;
    }

    std::array<std::uint32_t, 2> kinds{};  ///< By side, as the model's inputs.

private:
    FollowedView model_;
};

FlitMarks::FlitMarks(Waveform& waveform, const std::vector<Node>& nodes) {
    for (const Node node : nodes) {
        auto router = std::make_unique<Router>(waveform.context(), node);
        routers_[node] = router.get();
        waveform.add(std::move(router));
    }
}

void FlitMarks::mark(Node node, Port port, Side side, bool head, bool tail) {
    if (const auto router = routers_.find(node); router != routers_.end()) {
        router->second->kinds[static_cast<int>(side)] |= (4U | (head ? 2 : 0) | (tail ? 1 : 0)) << 4 * number(port);
    }
}

std::string FlitMarks::signal_of(Node node, Port port, Side side) {
    return fmt::format("followed{}.ouro_followed_view.{}.{}_{}", number(node), side == Side::link ? "out" : "tap",
                       "xyz"[number(port) / 2], number(port) % 2 == 0 ? "plus" : "minus");
}

}  // namespace ouro
