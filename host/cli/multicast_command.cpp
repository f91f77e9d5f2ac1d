// ouro multicast: one message on an idle network.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/energy_arguments.hpp"
#include "cli/instruments.hpp"
#include "cli/network_arguments.hpp"
#include "nic/torus_network.hpp"
#include "report/run_tables.hpp"
#include "report/worm_picture.hpp"
#include "simulation/multicast_run.hpp"

namespace ouro {
namespace {

Json multicast_json(const Torus& torus, const MulticastResult& result) {
    Json json{{"labels", Json::array()},
              {"latency", result.latency()},
              {"arrivals", Json::object()},
              {"worms", Json::array()}};
    for (const Node node : torus.nodes()) json["labels"].push_back(torus.label(node));
    for (const auto& [node, cycle] : result.arrivals) json["arrivals"][std::to_string(number(node))] = cycle;
    for (const SeenPacket& packet : result.packets) {
        json["worms"].push_back({{"source", packet.source},
                                 {"network", name_of(packet.network)},
                                 {"destinations", packet.destinations},
                                 {"path", packet.path},
                                 {"flit_hops", packet.flit_hops}});
    }
    for (const auto network : packet_networks) {
        const NetworkUse use = result.use_of(network);
        json["networks"][std::string(name_of(network))] = {{"packets", use.packets},
                                                           {"destinations", use.destinations},
                                                           {"hops", use.hops},
                                                           {"flit_hops", use.flit_hops}};
    }
    return json;
}

/// "27 26 [25] [33]", with the destinations in brackets. A long path loses its middle.
std::string path_text(const SeenPacket& packet) {
    constexpr std::ptrdiff_t shown_at_each_end = 9;
    std::vector<std::string> steps{std::to_string(number(packet.source))};
    auto destination = packet.destinations.begin();
    for (const Node node : packet.path) {
        const bool served = destination != packet.destinations.end() && node == *destination;
        if (served) ++destination;
        steps.push_back(served ? fmt::format("[{}]", number(node)) : std::to_string(number(node)));
    }
    if (std::ssize(steps) > 2 * shown_at_each_end + 1) {
        steps.insert(steps.erase(steps.begin() + shown_at_each_end, steps.end() - shown_at_each_end), "...");
    }
    return fmt::to_string(fmt::join(steps, " "));
}

std::string multicast_summary(const NetworkOptions& options, const MulticastResult& result) {
    constexpr std::uint64_t most_paths_shown = 4;
    std::string text = summary_of(options.torus, options.plan, result) + '\n';
    for (const auto network : packet_networks) {
        const NetworkUse use = result.use_of(network);
        if (use.packets > 0) text += fmt::format("  {}: {}\n", name_of(network), summary_of(use));
        if (use.packets > most_paths_shown) continue;
        for (const SeenPacket& packet : result.packets) {
            if (packet.network == network) text += fmt::format("    {}\n", path_text(packet));
        }
    }
    return text;
}

class MulticastCommand : public Command {
public:
    MulticastCommand() {
        options.heading("Message");
        options.text("--from", from_, "NODE", "The node that sends");
        options.text("--to", to_, "NODES", "The nodes that receive, as in 5,9,17; all is every other node").require();
        options.integer("--bytes", multicast_.bytes, 0, max_multicast_bytes, "Length of the message");
        options.heading("Options");
        options.output("--svg", svg_, "Draw the worms on the labelled torus");
    }

private:
    int run() override {
        multicast_.network = network_.resolve();
        energy_.prepare(multicast_.network);
        options.waves->expect_messages(1);
        const Torus& torus = multicast_.network.torus;
        multicast_.source = parsed("--from", [&] { return parse_node(from_, torus); });
        multicast_.destinations = parsed("--to", [&] { return parse_destinations(to_, torus, multicast_.source); });

        const auto result = run_multicast(multicast_, [&](TorusNetwork& network) {
            energy_.attach(network);
            instruments_.attach(network);
        });
        instruments_.finish();
        if (svg_) svg_.write(worm_picture(torus, multicast_.network.plan, result));
        std::string summary = multicast_summary(multicast_.network, result);
        Json json = multicast_json(torus, result);
        energy_.report(result.totals, torus, result.latency(), summary, json);
        report(summary + depth_advice(multicast_.network.fabric), json);
        return 0;
    }

    NetworkArguments network_{options};
    EnergyArguments energy_{options};
    Instruments instruments_{options};
    MulticastOptions multicast_;
    std::string from_ = "0";
    std::string to_;
    OutputFile svg_;
};

const Registration<MulticastCommand> multicast_registration({
    .name = "multicast",
    .summary = "Send one message on an idle network and show its worms",
    .examples = "ouro multicast --torus 8x8 --from 27 --to 5,9,17,40 --plan multipath --bytes 64 --svg worms.svg\n"
                "ouro multicast --torus 4x4x4 --to all --plan balanced --json -",
});

}  // namespace
}  // namespace ouro
