#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "report/page.hpp"
#include "statistics/run_result.hpp"
#include "support/cycle.hpp"
#include "topology/torus.hpp"

namespace ouro {

struct Series {
    enum class Style : std::uint8_t { line, dashes, dots, bars };
    struct Sample {
        double x;  ///< An index, if the chart has categories.
        double y;
        std::optional<double> margin;  ///< Drawn as a whisker on either side.
        std::string note;              ///< Stands for `x` in the tooltip.
    };

    std::string label;
    Style style = Style::line;
    std::size_t colour = 0;
    std::vector<Sample> samples;
    std::size_t marker = 0;

    /// The colour, as "#1d5fbf".
    [[nodiscard]] std::string_view ink() const;
};

struct Chart {
    std::string x_title;
    std::string y_title;
    std::vector<Series> series;
    std::optional<double> top;  ///< Where the picture is cut off.
    std::vector<std::string> categories;
};

/// What crossed and what waited for each link, by `link_index`.
struct LinkMap {
    LinkMap(Torus shape, Cycle run_cycles);
    void add(Node node, Port port, std::uint64_t more_flits, std::uint64_t more_stalls);

    Torus torus;
    Cycle cycles;
    std::vector<std::uint64_t> flits;
    std::vector<std::uint64_t> stalls;
};

/// Figures of which the reader sees one at a time.
template <typename Figure>
struct Choice {
    std::vector<std::pair<std::string, Figure>> options;
    std::size_t first = 0;
};

void add_chart(Page& page, const Chart& chart);
/// These add a whole section, unless there is nothing to show.
void add_histograms(Page& page, const Choice<Bars>& latencies);
void add_link_maps(Page& page, const Choice<LinkMap>& maps);
void add_source_map(Page& page, const Torus& torus, const std::vector<SourceFigures>& sources);

/// "14.2 ± 0.1", "14.2", or nothing.
std::string with_margin(std::optional<double> value, std::optional<double> margin = {});

}  // namespace ouro
