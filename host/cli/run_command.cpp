#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "cli/command.hpp"
#include "cli/energy_arguments.hpp"
#include "cli/instruments.hpp"
#include "cli/network_arguments.hpp"
#include "cli/traffic_arguments.hpp"
#include "report/run_tables.hpp"
#include "statistics/delivery_log.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

std::string run_summary(const RunResult& result) {
    const auto rows = message_table(result);
    return load_summary(result) + (rows.empty() ? "No messages were measured\n" : aligned(rows));
}

class RunCommand : public Command {
public:
    RunCommand() {
        options.output("--deliveries", deliveries_file_, "Write each copy's arrival as CSV");
        options.output("--sources", sources_file_, "Write each node's loads and mean latency as CSV");
    }

private:
    int run() override {
        auto [traffic_run, length] = traffic_.resolve();
        energy_.prepare(traffic_run.network);
        std::optional<DeliveryLog> deliveries;
        if (deliveries_file_) deliveries.emplace();

        const auto expected_cycles = length.window ? std::optional(length.window->end()) : std::nullopt;
        RunResult result = measure(traffic_run, length, [&](TorusNetwork& network) {
            if (deliveries) network.observe(*deliveries);
            instruments_.attach(network, expected_cycles);
        });
        result.energy = energy_.energy_of(result.activity);

        if (auto* page = instruments_.report()) {
            page->set_cycles(result.cycles);
            page->show_in_place_of_all(result);
            page->page().paragraph(traffic_.description());
            const auto loads = load_summary(result);
            for (const auto line : split_list(loads, "\n")) page->page().paragraph(line);
        }
        instruments_.finish();
        if (deliveries) deliveries->write(deliveries_file_);
        if (sources_file_) sources_file_.write([&](std::ostream& out) { write_sources(result, out); });
        const auto title = fmt::format("{}, {}: {}, every delivery checked\n", traffic_run.network.torus.title(),
                                       traffic_.description(), counted(result.cycles, "cycle"));
        report(title + run_summary(result) + depth_advice(traffic_run.network.fabric), as_json(result));
        return 0;
    }

    NetworkArguments network_{options};
    TrafficArguments traffic_{options, network_};
    EnergyArguments energy_{options};
    Instruments instruments_{options};
    OutputFile deliveries_file_;
    OutputFile sources_file_;
};

const Registration<RunCommand> run_command(
    {"run", "Load the network with a traffic pattern, a table of flows or a trace",
     "ouro run --torus 8x8 --traffic uniform --load 0.15 --packet-flits 4\n"
     "ouro run --torus 8x8 --load 0.02 --multicast-fraction 0.1 --destinations 16 --plan multipath\n"
     "ouro run --packet-mix '1:0.8 5:0.2' --reply-flits 5 --outstanding 4 --sources sources.csv\n"
     "ouro run --mesh 8x8 --hop-cycles 3 --link-cycles 1 --energy costs.csv\n"
     "ouro run --torus 5x7 --trace messages.csv --deliveries out.csv"});

}  // namespace
}  // namespace ouro
