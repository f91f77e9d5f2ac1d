#include "wave/save_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "endpoint/endpoint.hpp"
#include "wave/flit_marks.hpp"

namespace ouro {
namespace {

/// GTKWave's trace flags (analyzer.h). A line "@flags" applies to the traces after it.
namespace trace_flags {
constexpr std::uint64_t hex = 0x2;
constexpr std::uint64_t binary = 0x8;
constexpr std::uint64_t right_justified = 0x20;
constexpr std::uint64_t blank = 0x200;
constexpr std::uint64_t collapsed = 0x1000;
constexpr std::uint64_t closed = 0x400000;
constexpr std::uint64_t group_begin = 0x800000;
constexpr std::uint64_t group_end = 0x1000000;
constexpr std::uint64_t enumeration = 0x100000000;
}  // namespace trace_flags

class SaveFileWriter {
public:
    explicit SaveFileWriter(const WaveView& view) : view_(view), nodes_(view.nodes.begin(), view.nodes.end()) {}

    std::string write() && {
        heading();
        signal("clk", view_.scope(view_.torus, *nodes_.begin()) + ".clk_i", trace_flags::binary);
        if (!view_.deadlock.empty()) group("deadlock", true, [&] { ring(view_.deadlock); });
        for (const Journey& journey : view_.journeys) {
            for (const PacketJourney& packet : journey.packets) {
                group(fmt::format("message {}: {}", journey.message, title_of(packet)), true, [&] { path(packet); });
            }
        }
        if (!view_.journeys.empty()) {
            group(fmt::format("message {} alone", view_.journeys.front().message), true, [&] { marks(); });
        }
        const bool has_subject = !view_.deadlock.empty() || !view_.journeys.empty();
        for (const Node node : nodes_) {
            group(fmt::format("node {}", number(node)), !has_subject && node == *nodes_.begin(), [&] { router(node); });
        }
        return std::move(text_);
    }

private:
    void heading() {
        // With both names, GTKWave finds the waveform after the two have moved together. It knows no escapes.
        const auto wave = std::filesystem::absolute(view_.wave);
        if (wave.string().find_first_of("\"\r\n") == std::string::npos) {
            text_ +=
                fmt::format("[dumpfile] \"{}\"\n[savefile] \"{}\"\n", wave.string(), save_file_beside(wave).string());
        }

        // Few enough cycles that a word fits into each: those of the failure, or of the message.
        constexpr Cycle cycles_on_screen = 32;
        constexpr double cycles_in_200_pixels = 5.5;
        const auto [first, last] = view_.cycles;
        Cycle start = first;
        if (!view_.deadlock.empty()) {
            start = last - std::min(last - first, cycles_on_screen - 1);
        } else if (!view_.journeys.empty() && !view_.journeys.front().packets.empty()) {
            start = std::clamp(view_.journeys.front().packets.front().injected, first, last);
        }
        text_ += fmt::format("[timestart] {}\n[size] 1500 800\n*{:.6f} -1\n", start * view_.ticks_per_cycle,
                             -std::log2(cycles_in_200_pixels * static_cast<double>(view_.ticks_per_cycle)));
        text_ += "[signals_width] 330\n[sst_expanded] 0\n";
    }

    void ring(const std::vector<Channel>& channels) {
        for (const Channel& channel : channels) {
            flits_on(channel);
            front_of(channel);
        }
    }

    void path(const PacketJourney& packet) {
        for (const Hop& hop : packet.hops) {
            if (!nodes_.contains(hop.node)) continue;
            if (hop.arrived) {
                front_of(*hop.arrived);
            } else {
                word(fmt::format("node {} injector", number(hop.node)),
                     port_scope(hop.node, hop.onward->port) + ".injector.state");
            }
            if (hop.delivered && hop.arrived) {
                word(fmt::format("node {} tap", number(hop.node)),
                     port_scope(hop.node, opposite(hop.arrived->port)) + ".tap.kind");
            }
            if (hop.onward) flits_on(*hop.onward);
        }
    }

    void marks() {
        std::set<std::string> shown;
        const auto row = [&](const std::string& label, Node node, Port port, FlitMarks::Side side) {
            const std::string name = FlitMarks::signal_of(node, port, side);
            if (nodes_.contains(node) && shown.insert(name).second) word(label, name);
        };
        for (const Journey& journey : view_.journeys) {
            for (const PacketJourney& packet : journey.packets) {
                for (const auto& hop : packet.hops) {
                    const auto node = number(hop.node);
                    if (hop.delivered && hop.arrived) {
                        row(fmt::format("node {} tap", node), hop.node, opposite(hop.arrived->port),
                            FlitMarks::Side::tap);
                    }
                    if (!hop.onward) continue;
                    row(fmt::format("{} {}", node, name_of(hop.onward->port)), hop.node, hop.onward->port,
                        FlitMarks::Side::link);
                }
            }
        }
    }

    void endpoint(Node node) {
        const auto row = [&](std::string_view label, std::string_view port, int bits) {
            const std::string range = bits > 1 ? fmt::format("[{}:0]", bits - 1) : "";
            signal(std::string(label), fmt::format("{}.{}{}", endpoint_scope(node), port, range), trace_flags::hex);
        };
        row("s_axis_tvalid", "send_valid_i", 1);
        row("s_axis_tready", "send_ready_o", 1);
        row("s_axis_tdata", "send_data_i", view_.data_bits);
        row("s_axis_tlast", "send_last_i", 1);
        row("m_axis_tvalid", "receive_valid_o", 1);
        row("m_axis_tdata", "receive_data_o", view_.data_bits);
        row("m_axis_tlast", "receive_last_o", 1);
        row("m_axis_tid", "receive_id_o", std::bit_width<unsigned>(max_nodes - 1));
    }

    void flits_on(const Channel& channel) {
        if (!nodes_.contains(channel.node)) return;
        word(name_of(channel), fmt::format("{}.out.{}", port_scope(channel.node, channel.port), name_of(channel.vc)));
    }

    /// The buffer that a channel ends in.
    void front_of(const Channel& channel) {
        const Node node = view_.torus.neighbour(channel.node, channel.port);
        if (!nodes_.contains(node)) return;
        word(fmt::format("node {} buffer", number(node)),
             fmt::format("{}.{}.state", port_scope(node, opposite(channel.port)), name_of(channel.vc)));
    }

    void router(Node node) {
        if (view_.has_endpoints) group(fmt::format("{} endpoint", number(node)), true, [&] { endpoint(node); });
        for (int index = 0; index < view_.torus.ports(); ++index) {
            const auto port = static_cast<Port>(index);
            group(fmt::format("{} {}, facing node {}", number(node), name_of(port),
                              number(view_.torus.neighbour(node, port))),
                  true, [&] { port_signals(port_scope(node, port)); });
        }
    }

    void port_signals(const std::string& scope) {
        const auto member = [&](std::string_view part, std::string_view name) {
            word(fmt::format("{} {}", part, name), fmt::format("{}.{}.{}", scope, part, name));
        };
        const auto flits = [&](std::string_view part) {
            member(part, "kind");
            signal(fmt::format("{} data", part), fmt::format("{}.{}.data[{}:0]", scope, part, view_.data_bits - 1),
                   trace_flags::hex);
        };
        const auto link = [&](std::string_view part) {
            flits(part);
            member(part, "vc");
            word(fmt::format("{} class", part), fmt::format("{}.{}.vc_class", scope, part));
        };
        link("in");
        for (int vc = 0; vc < max_vcs; ++vc) {
            member(name_of(static_cast<Vc>(vc)), "state");
            member(name_of(static_cast<Vc>(vc)), "to");
        }
        member("out", "credit");
        flits("tap");
        word("tap vc", scope + ".tap_vc");
        flits("inject");
        member("injector", "state");
        link("out");
        member("in", "credit");
    }

    [[nodiscard]] std::string port_scope(Node node, Port port) const {
        return fmt::format("{}.view.{}.{}", view_.scope(view_.torus, node), "xyz"[number(port) / 2],
                           number(port) % 2 == 0 ? "plus" : "minus");
    }

    void group(const std::string& title, bool is_open, const std::function<void()>& fill) {
        using namespace trace_flags;
        text_ += fmt::format("@{:x}\n-{}\n", blank | group_begin | (is_open ? 0 : closed), title);
        fill();
        text_ += fmt::format("@{:x}\n-{}\n", blank | group_end | (is_open ? 0 : closed | collapsed), title);
    }

    /// One of the view's enumerations, which all have three bits.
    void word(const std::string& label, const std::string& name) {
        signal(label, name + "[2:0]", trace_flags::binary | trace_flags::enumeration);
    }

    void signal(const std::string& label, const std::string& name, std::uint64_t format) {
        text_ += fmt::format("@{:x}\n+{{{}}} {}\n", format | trace_flags::right_justified, label, name);
    }

    const WaveView& view_;
    std::set<Node> nodes_;
    std::string text_;
};

}  // namespace

std::filesystem::path save_file_beside(std::filesystem::path wave) {
    return wave.replace_extension(".gtkw");
}

std::string save_file_text(const WaveView& view) {
    return SaveFileWriter(view).write();
}

}  // namespace ouro
