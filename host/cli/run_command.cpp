#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "cli/command.hpp"
#include "cli/instruments.hpp"
#include "cli/network_arguments.hpp"
#include "cli/traffic_arguments.hpp"
#include "statistics/delivery_log.hpp"
#include "statistics/message_statistics.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

Json latency_json(const Histogram& latency) {
    const bool any = latency.count() > 0;
    Json json;
    json["mean"] = any ? Json(latency.mean()) : Json();
    json["p50"] = any ? Json(latency.percentile(50)) : Json();
    json["p99"] = any ? Json(latency.percentile(99)) : Json();
    json["max"] = any ? Json(latency.max()) : Json();
    return json;
}

Json kind_json(const KindStatistics& kind) {
    Json json;
    json["messages"] = kind.messages();
    json["mean_hops"] = kind.messages() > 0 ? Json(kind.mean_hops()) : Json();
    json["latency"] = latency_json(kind.latency);
    const auto margin = kind.latency_batches.margin();
    json["latency"]["ci95"] = margin ? Json(*margin) : Json();
    json["network_latency"] = latency_json(kind.network_latency);
    return json;
}

Json run_json(const TrafficResult& result, const MessageStatistics& messages) {
    Json json;
    json["cycles"] = result.cycles;
    json["offered_load"] = result.loads.offered;
    json["accepted_load"] = result.loads.accepted;
    json["least_accepted_load"] = result.loads.least_accepted;
    json["saturated"] = result.saturated;
    json["flit_hops"] = result.totals.flit_hops;
    json["buffer_writes"] = result.totals.buffer_writes;
    json["unicast"] = kind_json(messages.unicast());
    json["multicast"] = kind_json(messages.multicast());
    const auto all = messages.all();
    const auto bars = all.latency.bars();
    json["all"] = kind_json(all);
    json["histogram"] = {{"width", bars.width}, {"counts", bars.counts}};
    return json;
}

constexpr std::string_view kind_columns = "{:<10}{:>12}{:>8}{:>14}{:>10}{:>10}{:>10}{:>13}\n";

std::string kind_row(std::string_view name, const KindStatistics& kind) {
    if (kind.messages() == 0) return {};
    const auto rounded = [](double value) { return fmt::format("{:.1f}", value); };
    return fmt::format(kind_columns, name, with_commas(kind.messages()), rounded(kind.mean_hops()),
                       rounded(kind.latency.mean()), with_commas(kind.latency.percentile(50)),
                       with_commas(kind.latency.percentile(99)), with_commas(kind.latency.max()),
                       rounded(kind.network_latency.mean()));
}

std::string load_summary(const TrafficResult& result) {
    auto text = fmt::format(
        "Load: {:.3g} offered, {:.3g} accepted, {:.3g} from the least served source "
        "(flits per node per cycle)\n",
        result.loads.offered, result.loads.accepted, result.loads.least_accepted);
    if (result.saturated) text += "Saturated: the sources' backlog keeps growing, and the latencies with it\n";
    return text;
}

std::string run_summary(const TrafficResult& result, const MessageStatistics& messages) {
    const auto text = load_summary(result);
    const auto rows = kind_row("unicast", messages.unicast()) + kind_row("multicast", messages.multicast());
    if (rows.empty()) return text + "No messages were measured\n";
    return text + fmt::format(kind_columns, "", "messages", "hops", "mean latency", "p50", "p99", "max", "in network") +
           rows;
}

class RunCommand : public Command {
public:
    RunCommand() { options.output("--deliveries", deliveries_file_, "Write each copy's arrival as CSV"); }

private:
    int run() override {
        const auto traffic_run = traffic_.resolve(network_.resolve());
        const auto& window = traffic_run.window;
        MessageStatistics messages(window.warmup, window.end());
        std::optional<DeliveryLog> deliveries;
        if (deliveries_file_) deliveries.emplace();

        const auto result = simulate(traffic_run, [&](TorusNetwork& network) {
            network.observe(messages);
            if (deliveries) network.observe(*deliveries);
            instruments_.attach(network, options.given("--trace") ? std::nullopt : std::optional(window.end()));
        });

        if (result.saturated) messages.include_backlog();
        if (auto* run_report = instruments_.report()) describe(*run_report, result, messages);
        instruments_.finish();
        if (deliveries) deliveries->write(deliveries_file_);
        const auto title = fmt::format("{} torus, {}: {}, every delivery checked\n", traffic_run.network.torus.name(),
                                       traffic_.description(), counted(result.cycles, "cycle"));
        report(title + run_summary(result, messages), run_json(result, messages));
        return 0;
    }

    void describe(RunReport& run_report, const TrafficResult& result, const MessageStatistics& messages) const {
        run_report.replace_messages(messages);
        run_report.page().paragraph(fmt::format("{}. {}", traffic_.description(), load_summary(result)));
    }

    NetworkArguments network_{options};
    TrafficArguments traffic_{options};
    Instruments instruments_{options};
    OutputFile deliveries_file_;
};

const Registration<RunCommand> run_command(
    {"run", "Load the network with a traffic pattern, a table of flows or a trace",
     "ouro run --torus 8x8 --traffic uniform --load 0.15 --packet-flits 4\n"
     "ouro run --torus 8x8 --load 0.02 --multicast-fraction 0.1 --destinations 16 --plan multipath\n"
     "ouro run --torus 5x7 --trace messages.csv --deliveries out.csv"});

}  // namespace
}  // namespace ouro
