// The fabric against ouro_bare_torus. The fast routers are built from a both-edges copy of the RTL, with the most and
// deepest VCs, and linked by C++; the wired torus is the RTL as it is synthesized.
#include <fmt/format.h>
#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <random>

#include "StrapFunctions.h"
#include "Wired2x2x2.h"
#include "Wired3x2.h"
#include "Wired5.h"
#include "WiredMesh.h"
#include "fabric/verilated_context.hpp"
#include "fabric/verilated_ports.hpp"
#include "sources.hpp"

namespace ouro::test {
namespace {

template <typename Signal>
std::span<std::uint8_t> bytes_of(Signal& signal) {
    return {reinterpret_cast<std::uint8_t*>(&signal), sizeof signal};
}

/// Element `index` of a packed array.
unsigned field(std::span<const std::uint8_t> bytes, int index, int bits) {
    unsigned value = 0;
    for (int bit = (index + 1) * bits; bit-- > index * bits;) value = value << 1 | (bytes[bit / 8] >> bit % 8 & 1);
    return value;
}

void set_field(std::span<std::uint8_t> bytes, int index, int bits, std::uint64_t value) {
    for (int bit = index * bits; bit < (index + 1) * bits; ++bit, value >>= 1) {
        bytes[bit / 8] = static_cast<std::uint8_t>((bytes[bit / 8] & ~(1 << bit % 8)) | (value & 1) << bit % 8);
    }
}

/// Gives a fabric and a wired torus the same random inputs.
template <typename Wired>
class SideBySide {
public:
    SideBySide(const Torus& torus, const FabricOptions& options, int wired_vcs)
        : torus_(torus), wired_vcs_(wired_vcs), fabric_(torus, options), sources_(torus, options) {
        wired_.rst_i = 1;
        tick();
        wired_.rst_i = 0;
    }
    SideBySide(const SideBySide&) = delete;
    SideBySide& operator=(const SideBySide&) = delete;
    // Verilator takes a model's scopes out of the thread's context, which the fabric's has since become.
    ~SideBySide() { Verilated::threadContextp(&context_); }

    /// The first cycle in which their outputs differ.
    std::optional<Cycle> first_difference() {
        for (Cycle cycle = 0; cycle < 2400; ++cycle) {
            if (!outputs_agree()) return cycle;
            // Bursts, with lulls in which routers fall idle.
            if (cycle % 300 < 60 || random_() % 25 == 0) add_message();
            drive();
            fabric_.step(cycle);
            tick();
        }
        BOOST_TEST(tapped_flits_ > 1000);
        return std::nullopt;
    }

    [[nodiscard]] std::uint64_t router_steps() const { return fabric_.totals().router_steps; }

private:
    [[nodiscard]] int index_of(Node node, int port) const { return number(node) * torus_.ports() + port; }

    void tick() {
        for (const bool clock : {false, true}) {
            wired_.clk_i = clock;
            wired_.eval();
        }
    }

    void add_message() {
        std::vector<std::byte> payload(random_() % ((random_() % 20 == 0 ? 80 : 6) * flit_bytes()));
        for (std::byte& byte : payload) byte = static_cast<std::byte>(random_());
        std::vector<Node> nodes = torus_.nodes();
        std::shuffle(nodes.begin(), nodes.end(), random_);
        if (random_() % 3 == 0) {
            sources_.multicast(nodes[0], std::span(nodes).subspan(1, 1 + random_() % (nodes.size() - 1)), payload);
        } else {
            sources_.unicast(nodes[0], nodes[1], payload);
        }
    }

    void drive() {
        std::ranges::fill(bytes_of(wired_.inject_i), 0);
        sources_.offer(fabric_, [&](Node node, Port port, const Flit& flit) {
            if (random_() % 8 == 0) return false;
            fabric_.inject(node, port, flit);
            const int index = index_of(node, number(port));
            set_field(bytes_of(wired_.inject_i), index, layout::inject_bits, flit.control());
            std::memcpy(&bytes_of(wired_.inject_data_i)[index * flit_bytes()], flit.data.data(), flit_bytes());
            return true;
        });
        for (const Node node : torus_.nodes()) {
            const std::uint64_t stalled = random_();
            const std::uint64_t ready = ~stalled | random_();
            fabric_.set_tap_ready(node, ready);
            for (int port = 0; port < torus_.ports(); ++port) {
                set_field(bytes_of(wired_.tap_ready_i), index_of(node, port), wired_vcs_, ready >> port * max_vcs);
            }
        }
    }

    bool outputs_agree() {
        std::span<const TappedFlit> taps = fabric_.taps();
        tapped_flits_ += taps.size();
        for (const Node node : torus_.nodes()) {
            for (int port = 0; port < torus_.ports(); ++port) {
                const int index = index_of(node, port);
                const unsigned ready = field(bytes_of(wired_.inject_ready_o), index, 1);
                if (ready != (fabric_.injection_ready(node) >> port & 1)) return false;

                const unsigned tap = field(bytes_of(wired_.tap_o), index, layout::tap_bits);
                if (layout::tap_valid.of(tap) == 0) continue;
                if (taps.empty() || taps[0].node != node || number(taps[0].port) != port) return false;
                if (tap != taps[0].control() || read_port<FlitData>(wired_.tap_data_o, index) != taps[0].data)
                    return false;
                taps = taps.subspan(1);
            }
        }
        return taps.empty();
    }

    const Torus& torus_;
    int wired_vcs_;
    Fabric fabric_;
    SerialContext context_;
    Wired wired_{&context_};
    Sources sources_;
    std::mt19937_64 random_{1};
    std::size_t tapped_flits_ = 0;
};

template <typename Wired>
void check_cycle_equal(const Torus& torus, FabricOptions options) {
    SideBySide<Wired> skipping(torus, options, options.vcs);
    options.skip_idle_routers = false;
    SideBySide<Wired> stepping(torus, options, options.vcs);
    BOOST_TEST(!skipping.first_difference());
    BOOST_TEST(!stepping.first_difference());
    BOOST_TEST(skipping.router_steps() < stepping.router_steps());

    // Some routers are dumped for some of the time, and the rest must not notice.
    const auto file = std::filesystem::temp_directory_path() / fmt::format("ouro-fabric-{}.fst", getpid());
    options.skip_idle_routers = true;
    options.wave = {.file = file, .from = 250, .to = 400, .nodes = {Node{1}, Node{2}}};
    BOOST_TEST(!SideBySide<Wired>(torus, options, options.vcs).first_difference());
    BOOST_TEST(std::filesystem::remove(file));
}

bool straps_agree(StrapFunctions& rtl, const Torus& torus) {
    rtl.size_x_i = torus.side(0);
    rtl.size_y_i = torus.side(1);
    rtl.size_z_i = torus.side(2);
    rtl.mesh_i = static_cast<CData>(torus.is_mesh());
    return std::ranges::all_of(torus.nodes(), [&](Node node) {
        const auto port = static_cast<Port>(number(node) % max_ports);
        rtl.node_i = number(node);
        rtl.port_i = number(port);
        rtl.eval();
        const Straps straps = straps_of(torus, node, {});
        return rtl.place_o == straps.place && rtl.label_o == straps.label &&
               static_cast<Node>(rtl.neighbour_o) == torus.neighbour(node, port) &&
               std::memcmp(&rtl.neighbours_o, &straps.neighbours, sizeof rtl.neighbours_o) == 0;
    });
}

}  // namespace

BOOST_AUTO_TEST_CASE(fabric_is_cycle_equal_to_a_wired_ring) {
    check_cycle_equal<Wired5>(Torus({5}), {.vc_depth = 2, .routing = Routing::dimension_order});
}

BOOST_AUTO_TEST_CASE(fabric_is_cycle_equal_to_a_wired_2d_torus) {
    check_cycle_equal<Wired3x2>(Torus({3, 2}), {.vc_depth = 4, .vcs = few_vcs});
}

BOOST_AUTO_TEST_CASE(fabric_is_cycle_equal_to_a_wired_3d_torus) {
    check_cycle_equal<Wired2x2x2>(Torus({2, 2, 2}), {.vc_depth = 3});
}

BOOST_AUTO_TEST_CASE(fabric_is_cycle_equal_to_a_wired_mesh_with_a_deeper_pipeline_and_link_registers) {
    const Torus mesh = Torus::mesh({3, 2});
    FabricOptions options{.vcs = few_vcs, .hop_cycles = 3, .link_cycles = 2};
    check_cycle_equal<WiredMesh>(mesh, options);
    options.link_cycles = 1;
    BOOST_TEST(SideBySide<WiredMesh>(mesh, options, few_vcs).first_difference().has_value());
}

BOOST_AUTO_TEST_CASE(comparison_notices_another_depth_or_number_of_vcs) {
    const Torus torus({3, 2});
    for (const FabricOptions& other : {FabricOptions{.vc_depth = 5, .vcs = few_vcs}, {.vc_depth = 4}}) {
        BOOST_TEST(SideBySide<Wired3x2>(torus, other, few_vcs).first_difference().has_value());
    }
}

BOOST_AUTO_TEST_CASE(rtl_and_cpp_give_every_router_the_same_straps) {
    SerialContext context;
    StrapFunctions rtl(&context);
    std::vector<std::vector<int>> shapes{{64, 64, 1}, {1, 63, 64}, {16, 16, 16}, {63, 5, 13}};
    for (int shape = 0; shape < 7 * 7 * 7; ++shape)
        shapes.push_back({1 + shape % 7, 1 + shape / 7 % 7, 1 + shape / 49});
    for (const auto& sides : shapes) {
        for (const Torus& torus : {Torus(sides), Torus::mesh(sides)})
            BOOST_TEST(straps_agree(rtl, torus), torus.title());
    }
}

}  // namespace ouro::test
