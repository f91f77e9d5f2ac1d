#include "diagnosis/diagnosis.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace ouro::diagnosis {
namespace {

constexpr std::array kind_keys{"late_sender",  "late_receiver",     "wait_at_barrier", "wait_at_nxn", "late_broadcast",
                               "early_reduce", "late_contribution", "wait_at_scan",    "wait_at_end"};

}  // namespace

bool contention_matters(const Diagnosis& diagnosis) {
    return diagnosis.uncontended_speedup >= least_useful_speedup && !diagnosis.links.empty();
}

bool contention_comes_first(const Diagnosis& diagnosis) {
    return contention_matters(diagnosis) && std::ranges::none_of(diagnosis.causes, [&](const Cause& cause) {
               return cause.predicted_speedup >= diagnosis.uncontended_speedup;
           });
}

std::string name_of(WaitKind kind) {
    if (kind == WaitKind::wait_at_nxn) return "wait at NxN";
    std::string name = kind_keys[static_cast<std::size_t>(kind)];
    std::ranges::replace(name, '_', ' ');
    return name;
}

Json to_json(const Diagnosis& diagnosis) {
    Json json;
    json["fix_first"] = contention_comes_first(diagnosis) ? "contention" : diagnosis.balanced ? "nothing" : "imbalance";
    json["cycles"] = diagnosis.cycles;
    json["balanced"] = diagnosis.balanced;
    json["predicted_speedup"] = diagnosis.balanced_speedup;
    json["wait_cycles"] = diagnosis.wait_cycles;
    json["waits"] = Json::array();
    for (const Wait& wait : diagnosis.waits) {
        Json& entry = json["waits"].emplace_back();
        entry["kind"] = kind_keys[static_cast<std::size_t>(wait.kind)];
        entry["call"] = wait.call;
        entry["site"] = wait.site;
        entry["cycles"] = wait.cycles;
    }
    json["causes"] = Json::array();
    for (const Cause& cause : diagnosis.causes) {
        Json& entry = json["causes"].emplace_back();
        entry["function"] = cause.function;
        entry["site"] = cause.site;
        entry["ranks"] = cause.ranks;
        entry["in_turn"] = cause.in_turn;
        entry["wait_cycles"] = cause.wait_cycles;
        entry["predicted_speedup"] = cause.predicted_speedup;
    }
    Json& contention = json["contention"];
    contention["cycles"] = diagnosis.contention_cycles;
    contention["predicted_speedup"] = diagnosis.uncontended_speedup;
    contention["links"] = Json::array();
    for (const ContendedLink& link : diagnosis.links) {
        Json& entry = contention["links"].emplace_back();
        entry["node"] = number(link.node);
        entry["port"] = name_of(link.port);
        entry["to"] = number(link.to);
        entry["flits"] = link.flits;
        entry["stall_cycles"] = link.stall_cycles;
    }
    return json;
}

}  // namespace ouro::diagnosis
