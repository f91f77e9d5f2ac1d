#include "import/noxim.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <map>
#include <sstream>

#include "formats/csv_writer.hpp"
#include "formats/text_file.hpp"
#include "formats/values.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

/// The cycles in which a row sends: from `on` up to `off`, in each `period`.
struct NoximWindow {
    std::optional<std::int64_t> on, off, period;

    auto operator<=>(const NoximWindow&) const = default;

    /// Over a long run.
    [[nodiscard]] double duty() const {
        if (!off) return 1;
        return period ? static_cast<double>(*off - on.value_or(0)) / static_cast<double>(*period) : 0;
    }
};

struct NoximRow {
    std::size_t line;
    int source;
    int destination;
    double after_pause;   ///< "pir": the chance of a packet after a cycle in which the source created none.
    double after_packet;  ///< "por": the same after one in which it did.
    bool has_own_rate;
    NoximWindow window;
};

/// As in Noxim, a negative number stands for the default.
NoximRow noxim_row(std::size_t line, const std::vector<std::string>& words, const NoximSettings& settings,
                   const std::optional<Torus>& torus) {
    if (words.size() < 2 || words.size() > 7)
        throw BadInput("expected src dst [pir [por [t_on [t_off [t_period]]]]], with spaces between them");
    const auto is_given = [&](std::size_t index) { return index < words.size() && !words[index].starts_with('-'); };
    const auto node = [&](std::size_t index, const char* name) {
        return parsed(name, [&] {
            return torus ? number(parse_node(words[index], *torus))
                         : static_cast<int>(parse_integer(words[index], 0, max_nodes - 1));
        });
    };
    const auto chance = [&](std::size_t index, const char* name, double otherwise) {
        return is_given(index) ? parsed(name, [&] { return parse_real(words[index], 0, 1); }) : otherwise;
    };
    const auto cycle = [&](std::size_t index, const char* name, std::int64_t least) -> std::optional<std::int64_t> {
        if (!is_given(index)) return std::nullopt;
        return parsed(name, [&] { return parse_integer(words[index], least, std::numeric_limits<int>::max()); });
    };
    NoximRow row{line, node(0, "src"), node(1, "dst"), chance(2, "pir", settings.packet_rate)};
    row.after_packet = chance(3, "por", row.after_pause);
    row.has_own_rate = is_given(2);
    // Noxim sends strictly between t_on and t_off.
    auto& [on, off, period] = row.window;
    if (const auto t_on = cycle(4, "t_on", 0)) on = *t_on + 1;
    off = cycle(5, "t_off", on.value_or(1));
    if (off && !on) on = 1;
    if (off && cycle(6, "t_period", 0) > 0) period = cycle(6, "t_period", *off);
    return row;
}

std::vector<NoximRow> noxim_rows(const std::filesystem::path& file, const NoximSettings& settings,
                                 const std::optional<Torus>& torus) {
    std::vector<NoximRow> rows;
    std::istringstream lines(read_text_file(file));
    std::size_t line = 0;
    for (std::string text; std::getline(lines, text);) {
        ++line;
        std::istringstream cells(text.substr(0, text.find_first_of("%#")));
        const std::vector<std::string> words(std::istream_iterator<std::string>(cells), {});
        const bool is_title =
            !words.empty() && rows.empty() && std::isalpha(static_cast<unsigned char>(words[0][0])) != 0;
        if (words.empty() || is_title) continue;
        try {
            rows.push_back(noxim_row(line, words, settings, torus));
        } catch (const BadInput& error) {
            throw bad_line(file, line, error.what());
        }
    }
    if (rows.empty()) throw bad_line(file, 1, "this is not a Noxim traffic table: no line starts with two nodes");
    return rows;
}

/// By row, in packets a cycle. A source is a Markov chain of two states, whose rows are those that are on together.
std::vector<double> mean_packet_rates(const std::vector<NoximRow>& rows) {
    std::map<std::pair<int, NoximWindow>, std::pair<double, double>> chances;
    for (const NoximRow& row : rows) {
        auto& [after_pause, after_packet] = chances[{row.source, row.window}];
        after_pause += row.after_pause;
        after_packet += row.after_packet;
    }
    std::vector<double> rates;
    for (const NoximRow& row : rows) {
        const auto [after_pause, after_packet] = chances[{row.source, row.window}];
        const double busy = after_pause == 0 ? 0 : after_pause / (1 - std::min(after_packet, 1.0) + after_pause);
        rates.push_back(row.after_pause + busy * (row.after_packet - row.after_pause));
    }
    return rates;
}

}  // namespace

Imported import_noxim(const std::filesystem::path& file, const NoximSettings& settings,
                      const std::optional<Torus>& torus, std::ostream& out) {
    constexpr double rounding = 1e-9;
    const auto rows = noxim_rows(file, settings, torus);
    const auto rates = mean_packet_rates(rows);
    const auto cell = [](std::optional<std::int64_t> cycle) { return cycle ? std::to_string(*cycle) : ""; };
    CsvWriter table(out, {"source", "destination", "rate", "on_cycle", "off_cycle", "period_cycles"});
    std::vector<double> loads(max_nodes);
    int highest_node = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const NoximRow& row = rows[index];
        const auto& [on, off, period] = row.window;
        const double rate = rates[index] * settings.packet_flits;
        if (const double load = std::max(rate, loads[row.source] += rate * row.window.duty()); load > 1 + rounding) {
            throw bad_line(
                file, row.line,
                fmt::format(
                    "node {} would offer {:g} flits a cycle, and can at most 1; lower the rates or --packet-flits",
                    row.source, load));
        }
        highest_node = std::max({highest_node, row.source, row.destination});
        if (off && on == off) continue;
        table.row(row.source, row.destination, fmt::format("{:.12g}", rate), cell(on), cell(off), cell(period));
    }

    Imported imported{fmt::format("{} between nodes 0 to {}", counted(rows.size(), "flow"), highest_node),
                      fmt::format("--{} {} --packet-flits {} --flows", torus ? torus->kind() : "mesh",
                                  torus ? torus->name() : "XxY", settings.packet_flits)};
    if (!std::ranges::all_of(rows, &NoximRow::has_own_rate)) {
        imported.notes.push_back(fmt::format("pir: rows without one took --packet-rate, {}", settings.packet_rate));
    }
    if (std::ranges::any_of(rows, [](const NoximRow& row) { return row.after_packet != row.after_pause; })) {
        imported.notes.emplace_back("por: took the mean rate that it gives with pir, without its bursts");
    }
    return imported;
}

}  // namespace ouro
