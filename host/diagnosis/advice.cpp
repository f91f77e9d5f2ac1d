#include "diagnosis/advice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace ouro::diagnosis {
namespace {

constexpr std::size_t causes_in_advice = 3;

/// A long C++ name loses what is in its brackets: "sweep<...>(...)".
std::string shortened(const std::string& function) {
    constexpr std::size_t longest_name = 60;
    if (function.size() <= longest_name) return function;
    std::string name;
    int depth = 0;
    for (const char letter : function) {
        if ((letter == '>' || letter == ')') && depth > 0) --depth;
        if (depth == 0) name += letter;
        if ((letter == '<' || letter == '(') && depth++ == 0) name += "...";
    }
    return name;
}

/// Without debug information a site is a function's name, which may have been said already.
std::string at_site(const std::string& what, const std::string& site) {
    return shortened(what) + (site.empty() || site == what ? "" : fmt::format(" ({})", shortened(site)));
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
    // Much waiting may lie off the path that decides when the run ends.
    std::vector<Cause> causes = diagnosis.causes;
    std::ranges::stable_sort(causes, std::greater(), &Cause::predicted_speedup);
    for (const Cause& cause : causes) {
        if (sentences.size() < causes_in_advice) sentences.push_back(describe(cause, diagnosis.wait_cycles));
    }
    if (contention_matters(diagnosis)) {
        sentences.insert(contention_comes_first(diagnosis) ? sentences.begin() : sentences.end(),
                         describe_contention(diagnosis));
    }
    return sentences;
}

std::string headline(const Diagnosis& diagnosis) {
    const std::string who = diagnosis.is_of_phases ? fmt::format("In the {} that MPI_Pcontrol leaves on, ranks",
                                                                 counted(diagnosis.cycles, "cycle"))
                                                   : "Ranks";
    return fmt::format("{} wait for {} of their time; {}", who, share_of(diagnosis.wait_cycles, diagnosis.rank_cycles),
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

}  // namespace ouro::diagnosis
