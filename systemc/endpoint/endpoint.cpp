#include "endpoint/endpoint.hpp"

#include <fmt/format.h>
#include <verilated_fst_c.h>

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstring>
#include <utility>

#include "SimulatedEndpoint.h"
#include "TracedEndpoint.h"
#include "fabric/verilated_context.hpp"
#include "fabric/verilated_ports.hpp"

namespace ouro {

struct Endpoint::Model {
    SerialContext context;
    SimulatedEndpoint rtl{&context};
    /// For a twin: whether it has been stepped since the twin last looked, and the inputs that the step cleared.
    bool has_stepped = false;
    CData send_valid = 0;
    QData taps = 0;
};

class Endpoint::Twin : public WaveGuest {
public:
    Twin(VerilatedContext& context, Model& original)
        : original_(original), rtl_(&context, fmt::format("endpoint{}", original.rtl.number_i).c_str()) {
        rtl_.size_x_i = original.rtl.size_x_i;
        rtl_.size_y_i = original.rtl.size_y_i;
        rtl_.size_z_i = original.rtl.size_z_i;
        rtl_.number_i = original.rtl.number_i;
        rtl_.two_orders_i = original.rtl.two_orders_i;
        for (const CData reset : {CData{0}, CData{1}}) {
            rtl_.rst_i = reset;
            Twin::set_clock(false);
            Twin::set_clock(true);
        }
        rtl_.rst_i = 0;
    }

    void trace(VerilatedFstC& file) override { rtl_.trace(&file, 99); }

    bool drive(bool is_at_rest) override {
        rtl_.send_valid_i = 0;
        rtl_.tap_i = 0;
        if (is_at_rest || !std::exchange(original_.has_stepped, false)) return false;
        const SimulatedEndpoint& from = original_.rtl;
        rtl_.send_valid_i = original_.send_valid;
        rtl_.send_data_i = from.send_data_i;
        rtl_.send_keep_i = from.send_keep_i;
        rtl_.send_last_i = from.send_last_i;
        rtl_.send_multicast_i = from.send_multicast_i;
        rtl_.send_node_i = from.send_node_i;
        rtl_.send_coordinates_i = from.send_coordinates_i;
        rtl_.send_set_i = from.send_set_i;
        rtl_.inject_ready_i = from.inject_ready_i;
        rtl_.tap_i = original_.taps;
        rtl_.tap_data_i = from.tap_data_i;
        return true;
    }

    void set_clock(bool level) override {
        rtl_.clk_i = static_cast<CData>(level);
        rtl_.eval();
    }

private:
    Model& original_;
    TracedEndpoint rtl_;
};

std::string endpoint_scope(Node node) {
    return fmt::format("endpoint{}.ouro_simulated_endpoint", number(node));
}

std::size_t segment_bytes() {
    static const std::size_t bytes = [] {
        SerialContext context;
        SimulatedEndpoint rtl(&context);
        rtl.eval();
        return rtl.max_beats_o * sizeof(FlitData);
    }();
    return bytes;
}

Endpoint::Endpoint(const Torus& torus, Node node, Routing routing) : torus_(torus), model_(std::make_unique<Model>()) {
    SimulatedEndpoint& rtl = model_->rtl;
    static_assert(8 * sizeof rtl.send_set_i == max_endpoint_nodes);
    rtl.size_x_i = torus.side(0);
    rtl.size_y_i = torus.side(1);
    rtl.size_z_i = torus.side(2);
    rtl.mesh_i = static_cast<CData>(torus.is_mesh());
    rtl.number_i = number(node);
    rtl.two_orders_i = static_cast<CData>(routing == Routing::two_order);
    rtl.rst_i = 0;
    step(0);
    rtl.rst_i = 1;
    step(0);
    rtl.rst_i = 0;
}

Endpoint::~Endpoint() = default;

void Endpoint::show_in(Waveform& waveform) {
    waveform.add(std::make_unique<Twin>(waveform.context(), *model_));
}

void Endpoint::address(Node destination) {
    model_->rtl.send_multicast_i = 0;
    model_->rtl.send_node_i = static_cast<SData>(number(destination));
    model_->rtl.send_coordinates_i = pack_axes(torus_.coordinates(destination));
}

void Endpoint::address(std::span<const Node> set) {
    std::bitset<max_endpoint_nodes> labels;
    for (const Node node : set) labels.set(number(torus_.label(node)));
    model_->rtl.send_multicast_i = 1;
    write_port(model_->rtl.send_set_i, labels);
}

std::uint32_t Endpoint::multicast_number(std::uint64_t count) const {
    return static_cast<std::uint32_t>(count % model_->rtl.multicast_numbers_o);
}

bool Endpoint::offer(std::span<const std::byte> rest) {
    SimulatedEndpoint& rtl = model_->rtl;
    FlitData data{};
    const std::size_t bytes = std::min(rest.size(), sizeof data);
    std::copy_n(rest.begin(), bytes, std::as_writable_bytes(std::span(data)).begin());
    write_port(rtl.send_data_i, data);
    write_port(rtl.send_keep_i, (std::uint64_t{1} << bytes) - 1);
    rtl.send_last_i = static_cast<CData>(bytes == rest.size());
    rtl.send_valid_i = 1;
    return rtl.send_ready_o != 0;
}

std::optional<Endpoint::ReceivedBeat> Endpoint::received() const {
    const SimulatedEndpoint& rtl = model_->rtl;
    if (rtl.receive_valid_o == 0) return std::nullopt;
    return {{read_port<FlitData>(rtl.receive_data_o, 0), std::popcount(rtl.receive_keep_o), rtl.receive_last_o != 0,
             static_cast<Node>(rtl.receive_id_o % max_endpoint_nodes),
             rtl.receive_multicast_o != 0 ? std::optional(rtl.receive_number_o) : std::nullopt}};
}

unsigned Endpoint::injecting() const {
    unsigned ports = 0;
    for (int port = 0; port < max_ports; ++port) {
        ports |= layout::inject_valid.of(element(model_->rtl.inject_o, port, layout::inject_bits)) << port;
    }
    return ports;
}

Flit Endpoint::injected(Port port) const {
    const std::uint64_t control = element(model_->rtl.inject_o, number(port), layout::inject_bits);
    return {read_port<FlitData>(model_->rtl.inject_data_o, number(port)), layout::inject_multicast.of(control) != 0,
            layout::inject_in_q.of(control) != 0, layout::inject_tail.of(control) != 0};
}

void Endpoint::tap(const TappedFlit& flit) {
    model_->rtl.tap_i |= flit.control() << (number(flit.port) * layout::tap_bits);
    std::ranges::copy(flit.data, &model_->rtl.tap_data_i[number(flit.port) * flit.data.size()]);
}

std::uint64_t Endpoint::tap_ready() const {
    return model_->rtl.tap_ready_o;
}

void Endpoint::step(std::uint32_t injection_ready) {
    SimulatedEndpoint& rtl = model_->rtl;
    rtl.inject_ready_i = static_cast<CData>(injection_ready & ((1U << max_ports) - 1));
    rtl.clk_i = 0;
    rtl.eval();
    rtl.clk_i = 1;
    rtl.eval();
    model_->has_stepped = true;
    model_->send_valid = std::exchange(rtl.send_valid_i, 0);
    model_->taps = std::exchange(rtl.tap_i, 0);
}

bool Endpoint::idle() const {
    return model_->rtl.idle_o != 0;
}

}  // namespace ouro
