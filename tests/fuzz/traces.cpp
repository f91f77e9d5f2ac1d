// Traces and flow tables, and through them the CSV reader.
#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <sstream>

#include "formats/causes.hpp"
#include "formats/csv_writer.hpp"
#include "formats/flow_file.hpp"
#include "formats/trace_file.hpp"
#include "harness.hpp"
#include "traffic/payloads.hpp"

namespace ouro {
namespace {

const Torus torus({5, 7});

std::string as_csv(const Trace& trace) {
    std::ostringstream out;
    CsvWriter csv(out, {"cycle", "source", "destinations", "bytes", "after", "causes"});
    for (MessageIndex index = 0; index < trace.size(); ++index) {
        const auto message = trace[index];
        std::string destinations = message.destinations.empty() ? "all" : "";
        for (const Node node : message.destinations) destinations += fmt::format("{} ", number(node));
        std::string after;
        Causes causes{message.cycle};
        for (const Wait& wait : message.after) {
            if (wait.until == Wait::Until::arrived) after += fmt::format("{} ", wait.message);
            if (wait.until != Wait::Until::arrived) causes.waits.push_back(wait);
        }
        csv.row(0, number(message.source), destinations, message.bytes, after, as_text(causes));
    }
    return out.str();
}

bool every_message_can_start(const Trace& trace) {
    std::vector<bool> started(trace.size());
    const auto has_started = [&](const Wait& wait) -> bool { return started.at(wait.message); };
    for (MessageIndex round = 0; round < trace.size(); ++round) {
        for (MessageIndex index = 0; index < trace.size(); ++index) {
            started[index] = std::ranges::all_of(trace[index].after, has_started);
        }
    }
    return std::find(started.begin(), started.end(), false) == started.end();
}

void fuzz(std::string_view input) {
    const auto file = file_holding(input);
    if (const auto flows = accepted([&] { return read_flows(file, torus); })) {
        for (const Flow& flow : *flows) {
            assert(number(std::max(flow.source, flow.destination)) < torus.node_count());
            assert(flow.rate >= 0 && flow.rate <= 1);
            assert(flow.switching.cycle_after(0) == flow.switching.start);
        }
    }
    if (const auto trace = accepted([&] { return read_trace(file, torus); })) {
        assert(every_message_can_start(*trace));
        const auto clean = as_csv(*trace);
        assert(as_csv(read_trace(file_holding(clean), torus)) == clean);
    }
}

const Fuzzer fuzzer(fuzz);

}  // namespace
}  // namespace ouro
