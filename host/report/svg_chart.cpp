#include "report/svg_chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace ouro {
namespace {

constexpr double plot_left = 64;
constexpr double plot_right = 500;
constexpr double plot_top = 12;
constexpr double plot_bottom = 300;

/// Values from 0, on a side of the plot.
struct Scale {
    double most;
    double step;
    double from_pixel;
    double to_pixel;

    [[nodiscard]] double pixel(double value) const { return std::lerp(from_pixel, to_pixel, value / most); }
};

/// At most six steps, each 1, 2 or 5 times a power of ten.
Scale scale_up_to(double highest, double from_pixel, double to_pixel) {
    if (highest <= 0) highest = 1;
    const double power = std::pow(10, std::floor(std::log10(highest / 6)));
    double step = 10 * power;
    for (const int factor : {5, 2, 1}) step = 6 * factor * power >= highest ? factor * power : step;
    return {std::ceil(highest / step - 1e-9) * step, step, from_pixel, to_pixel};
}

/// In the order of page.js: circle, square, triangle, diamond, cross and plus.
std::string marker_at(const Series& series, double x, double y) {
    static constexpr std::array outlines{"m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0 -6.4 0z",
                                         "m-3 -3h6v6h-6z",
                                         "m0 -4l3.8 6.8h-7.6z",
                                         "m0 -4l4 4l-4 4l-4 -4z",
                                         "m-3.5 -3.5l7 7m0 -7l-7 7",
                                         "m-4.5 0h9m-4.5 -4.5v9"};
    if (series.style == Series::Style::dashes) return {};
    return fmt::format("<path d=\"M{:.1f} {:.1f}{}\"/>\n", x, y, outlines[series.marker % outlines.size()]);
}

std::string line_through(const Series& series, const std::string& points) {
    if (series.style == Series::Style::dots) return {};
    return fmt::format("<polyline fill=\"none\"{} points=\"{}\"/>\n",
                       series.style == Series::Style::dashes ? " stroke-dasharray=\"6 4\"" : "", points);
}

std::string in_ink(const Series& series, const std::string& shapes) {
    return fmt::format("<g stroke=\"{0}\" fill=\"{0}\" stroke-width=\"1.4\">\n{1}</g>\n", series.ink(), shapes);
}

std::string text_at(double x, double y, std::string_view anchor, std::string_view text) {
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor, as_markup(text));
}

class SvgChart {
public:
    explicit SvgChart(const Chart& chart) : chart_(chart) {
        double widest = 0;
        double highest = 0;
        for (const Series& series : chart.series) {
            for (const auto& sample : series.samples) {
                widest = std::max(widest, sample.x);
                highest = std::max(highest, sample.y + sample.margin.value_or(0));
            }
        }
        x_ = chart.categories.empty() ? scale_up_to(widest, plot_left, plot_right)
                                      : Scale{static_cast<double>(chart.categories.size()), 1, plot_left, plot_right};
        y_ = scale_up_to(chart.top.value_or(highest), plot_bottom, plot_top);
    }

    [[nodiscard]] std::string text() const {
        constexpr double first_legend = plot_bottom + 62;
        constexpr double line_height = 17;
        std::string curves;
        std::string legend;
        double y = first_legend;
        std::size_t longest_label = 0;
        for (const Series& series : chart_.series) {
            curves += curve(series);
            legend +=
                in_ink(series, line_through(series, fmt::format("{0},{2} {1},{2}", plot_left, plot_left + 28, y)) +
                                   marker_at(series, plot_left + 14, y));
            legend += text_at(plot_left + 36, y + 4, "start", series.label);
            longest_label = std::max(longest_label, series.label.size());
            y += line_height;
        }
        const double width = std::max(plot_right + 24, plot_left + 44 + 6.8 * static_cast<double>(longest_label));
        return fmt::format(
            R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1}" viewBox="0 0 {0:.0f} {1}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/>
<clipPath id="plot"><rect y="{2}" width="{0:.0f}" height="{3}"/></clipPath>
{4}<g clip-path="url(#plot)">
{5}</g>
{6}</svg>
)svg",
            width, y, plot_top - 5, plot_bottom - plot_top + 10, axes(), curves, legend);
    }

private:
    [[nodiscard]] double pixel_of(double x) const { return x_.pixel(chart_.categories.empty() ? x : x + 0.5); }

    [[nodiscard]] std::string axes() const {
        std::string grid;
        std::string labels;
        for (int step = 0; step <= std::lround(y_.most / y_.step); ++step) {
            const double y = y_.pixel(step * y_.step);
            grid += fmt::format("M{} {:.1f}H{}", plot_left, y, plot_right);
            labels += text_at(plot_left - 6, y + 4, "end", fmt::format("{:g}", step * y_.step));
        }
        const bool is_numeric = chart_.categories.empty();
        for (int step = 0; step < std::lround(x_.most / x_.step) + (is_numeric ? 1 : 0); ++step) {
            const double x = pixel_of(step * x_.step);
            grid += fmt::format("M{:.1f} {}V{}", x, plot_top, plot_bottom);
            labels += text_at(x, plot_bottom + 17, "middle",
                              is_numeric ? fmt::format("{:g}", step * x_.step) : chart_.categories[step]);
        }
        return fmt::format(
            "<path stroke=\"#e3e6eb\" d=\"{}\"/>\n<path stroke=\"#000\" fill=\"none\" d=\"M{} {}V{}H{}\"/>\n{}{}"
            "<g transform=\"rotate(-90)\">{}</g>\n",
            grid, plot_left, plot_top, plot_bottom, plot_right, labels,
            text_at((plot_left + plot_right) / 2, plot_bottom + 37, "middle", chart_.x_title),
            text_at(-(plot_top + plot_bottom) / 2, 15, "middle", chart_.y_title));
    }

    [[nodiscard]] std::string curve(const Series& series) const {
        std::string points;
        std::string marks;
        for (const auto& sample : series.samples) {
            const double x = pixel_of(sample.x);
            points += fmt::format("{:.1f},{:.1f} ", x, y_.pixel(sample.y));
            if (sample.y > y_.most) continue;
            marks += marker_at(series, x, y_.pixel(sample.y));
            if (!sample.margin) continue;
            marks += fmt::format("<path stroke-width=\"1\" d=\"M{0:.1f} {1:.1f}h6m-3 0V{2:.1f}m-3 0h6\"/>\n", x - 3,
                                 y_.pixel(sample.y - *sample.margin), y_.pixel(sample.y + *sample.margin));
        }
        return in_ink(series, line_through(series, points) + marks);
    }

    const Chart& chart_;
    Scale x_{};
    Scale y_{};
};

}  // namespace

std::string chart_as_svg(const Chart& chart) {
    return SvgChart(chart).text();
}

}  // namespace ouro
