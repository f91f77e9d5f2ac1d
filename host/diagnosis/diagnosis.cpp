#include "diagnosis/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace ouro::diagnosis {
namespace {

constexpr std::array kind_keys{"late_sender",  "late_receiver",     "wait_at_barrier", "wait_at_nxn", "late_broadcast",
                               "early_reduce", "late_contribution", "wait_at_scan",    "wait_at_end"};
constexpr std::size_t causes_in_advice = 3;

bool contention_matters(const Diagnosis& diagnosis) {
    return diagnosis.uncontended_speedup >= least_useful_speedup && !diagnosis.links.empty();
}

bool contention_comes_first(const Diagnosis& diagnosis) {
    return contention_matters(diagnosis) && std::ranges::none_of(diagnosis.causes, [&](const Cause& cause) {
               return cause.predicted_speedup >= diagnosis.uncontended_speedup;
           });
}

/// Without debug information a site is a function's name, which may have been said already.
std::string at_site(const std::string& what, const std::string& site) {
    return site.empty() || site == what ? what : fmt::format("{} ({})", what, site);
}

std::string describe(const Cause& cause, Cycle all_waiting) {
    return fmt::format("{} on {}{} causes {} of the waiting; balanced: {:.2f} times as fast",
                       at_site(cause.function, cause.site), name_ranks(cause.ranks), cause.in_turn ? " in turn" : "",
                       share_of(cause.wait_cycles, all_waiting), cause.predicted_speedup);
}

std::string describe_contention(const Diagnosis& diagnosis) {
    if (diagnosis.links.empty()) return "no cycle was lost to contention";
    return fmt::format("contention costs packets {}, most at link {}; without it: {:.2f} times as fast",
                       counted(diagnosis.contention_cycles, "cycle"), name_of(diagnosis.links.front()),
                       diagnosis.uncontended_speedup);
}

}  // namespace

std::string name_of(WaitKind kind) {
    if (kind == WaitKind::wait_at_nxn) return "wait at NxN";
    std::string name = kind_keys[static_cast<std::size_t>(kind)];
    std::ranges::replace(name, '_', ' ');
    return name;
}

std::string name_ranks(const std::vector<int>& ranks) {
    constexpr std::size_t most_ranges = 6;
    std::vector<std::string> ranges;
    std::size_t first = 0;
    for (std::size_t last = 0; first < ranks.size() && ranges.size() < most_ranges; first = ++last) {
        while (last + 1 < ranks.size() && ranks[last + 1] == ranks[last] + 1) ++last;
        ranges.push_back(first == last ? fmt::to_string(ranks[first])
                                       : fmt::format("{}-{}", ranks[first], ranks[last]));
    }
    return fmt::format("rank{} {}{}", ranks.size() == 1 ? "" : "s", fmt::join(ranges, ", "),
                       first < ranks.size() ? fmt::format(" and {} more", with_commas(ranks.size() - first)) : "");
}

std::string name_of(const ContendedLink& link) {
    return fmt::format("{} {} (to node {})", number(link.node), name_of(link.port), number(link.to));
}

std::string share_of(Cycle part, Cycle whole) {
    return fmt::format("{:.0f} %", 100 * static_cast<double>(part) / static_cast<double>(std::max<Cycle>(whole, 1)));
}

std::vector<std::string> advice(const Diagnosis& diagnosis) {
    std::vector<std::string> sentences;
    for (const Cause& cause : diagnosis.causes) {
        if (sentences.size() < causes_in_advice) sentences.push_back(describe(cause, diagnosis.wait_cycles));
    }
    if (contention_matters(diagnosis)) {
        sentences.insert(contention_comes_first(diagnosis) ? sentences.begin() : sentences.end(),
                         describe_contention(diagnosis));
    }
    return sentences;
}

std::string headline(const Diagnosis& diagnosis) {
    return fmt::format("Ranks wait for {} of their time; {}", share_of(diagnosis.wait_cycles, diagnosis.rank_cycles),
                       diagnosis.balanced ? "the work is balanced"
                                          : fmt::format("with all work spread evenly: {:.2f} times as fast",
                                                        diagnosis.balanced_speedup));
}

std::string summary(const Diagnosis& diagnosis) {
    std::string text = headline(diagnosis) + '\n';
    int place = 0;
    for (const auto& sentence : advice(diagnosis)) text += fmt::format("  {}. {}\n", ++place, sentence);
    if (!diagnosis.waits.empty()) {
        const Wait& longest = diagnosis.waits.front();
        text += fmt::format("  most waiting: {} in {}, {}\n", name_of(longest.kind),
                            at_site(longest.call, longest.site), counted(longest.cycles, "cycle"));
    }
    if (!contention_matters(diagnosis)) text += fmt::format("  {}\n", describe_contention(diagnosis));
    return text;
}

Json to_json(const Diagnosis& diagnosis) {
    Json json;
    json["fix_first"] = contention_comes_first(diagnosis) ? "contention" : diagnosis.balanced ? "nothing" : "imbalance";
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
