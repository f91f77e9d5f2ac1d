#include "report/worm_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "report/torus_layout.hpp"

namespace ouro {
namespace {

using Palette = std::array<std::string_view, 3>;

/// Warm going up the labels, cool going down.
Palette palette_of(std::optional<Network> network) {
    if (!network) return {"#6f42a8", "#2f7d32", "#a8327f"};
    return network == Network::high ? Palette{"#c62839", "#d9780a", "#8a4b1f"}
                                    : Palette{"#1d5fbf", "#0b9488", "#5a4fcf"};
}

std::string coordinates_of(Point point) {
    return fmt::format("{:.1f} {:.1f}", point.real(), point.imag());
}

std::string line_of(const Segment& segment) {
    return fmt::format("M{}L{}", coordinates_of(segment.from), coordinates_of(segment.to));
}

/// Path data: a shaft, and a closed head to be filled.
std::string arrow_of(const Segment& segment) {
    const Point ahead = (segment.to - segment.from) / std::abs(segment.to - segment.from);
    const Point tip = segment.to - 3.0 * ahead;
    return fmt::format("{}L{}L{}L{}", line_of({segment.from, tip}), coordinates_of(tip + Point(-6, 2.5) * ahead),
                       coordinates_of(tip + Point(-6, -2.5) * ahead), coordinates_of(tip));
}

class WormPicture {
public:
    WormPicture(const Torus& torus, const MulticastResult& result)
        : torus_(torus), result_(result), layout_(torus, {margin, title_height}) {
        std::map<std::optional<Network>, std::size_t> used;
        for (const SeenPacket& packet : result.packets) {
            const Palette palette = palette_of(packet.network);
            colours_.push_back(palette[used[packet.network]++ % palette.size()]);
            for (const Hop& hop : hops_of(packet)) ++lanes_[hop].count;
        }
    }

    std::string draw(std::string_view title) && {
        write(R"(<text x="{}" y="30" font-size="15" font-weight="bold">{}</text>)", margin, title);
        draw_links();
        draw_packets();
        draw_nodes();
        const double height = draw_legend(title_height + layout_.size().imag() + margin);
        const double width = std::max(layout_.size().real() + 2 * margin, least_width);
        return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}")"
                           R"( font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{2}">
<title>{3}</title>
<rect width="{0}" height="{1}" fill="white"/>
{4}</svg>
)",
                           width, height, ink, title, body_);
    }

private:
    static constexpr double margin = 20;
    static constexpr double title_height = 42;
    static constexpr double least_width = 600;
    static constexpr std::string_view ink = "#22272e";
    static constexpr std::string_view cycle_style = R"(stroke="#e9ecf0" stroke-width="12")";

    using Hop = std::pair<Node, Node>;
    struct Lanes {
        int count = 0;
        int drawn = 0;
    };

    template <typename... Arguments>
    void write(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        body_ += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
    }

    static std::vector<Hop> hops_of(const SeenPacket& packet) {
        std::vector<Hop> hops;
        Node here = packet.source;
        for (const Node next : packet.path) hops.emplace_back(std::exchange(here, next), next);
        return hops;
    }

    void draw_links() {
        std::string cycle;
        std::string links;
        for (const Node node : torus_.nodes()) {
            for (const WormLink& link : torus_.worm_links(node, Network::high)) {
                for (const Segment& segment : layout_.link(node, link.to)) {
                    links += line_of(segment);
                    if (link.stride == 1) cycle += line_of(segment);
                }
            }
        }
        write(R"(<path d="{}" {} stroke-linecap="round"/>)", cycle, cycle_style);
        write(R"(<path d="{}" stroke="#cdd3da"/>)", links);
    }

    /// Packets that share a link run side by side, and those that meet on one each keep right.
    double next_lane(const Hop& hop) {
        Lanes& lanes = lanes_.at(hop);
        const auto oncoming = lanes_.find({hop.second, hop.first});
        const int others = oncoming == lanes_.end() ? 0 : oncoming->second.count;
        const int all = lanes.count + others;
        return (others + lanes.drawn++ - (all - 1) / 2.0) * std::min(7.0, 20.0 / all);
    }

    void draw_packets() {
        for (std::size_t index = 0; index < result_.packets.size(); ++index) {
            std::string arrows;
            for (const Hop& hop : hops_of(result_.packets[index])) {
                const Point aside(0, next_lane(hop));
                for (const auto& [from, to] : layout_.link(hop.first, hop.second)) {
                    const Point shift = aside * (to - from) / std::abs(to - from);
                    arrows += arrow_of({from + shift, to + shift});
                }
            }
            draw_arrows(name_of(result_.packets[index].network), arrows, colours_[index]);
        }
    }

    void draw_arrows(std::string_view kind, std::string_view arrows, std::string_view colour) {
        write(R"(<path class="{0}" d="{1}" stroke="{2}" fill="{2}" stroke-width="2.5" stroke-linejoin="round"/>)", kind,
              arrows, colour);
    }

    void draw_nodes() {
        std::map<Node, std::string_view> fills{{result_.source, ink}};
        for (std::size_t index = 0; index < result_.packets.size(); ++index) {
            for (const Node node : result_.packets[index].destinations) {
                if (result_.arrivals.contains(node)) fills.emplace(node, colours_[index]);
            }
        }
        write(R"(<g text-anchor="middle">)");
        for (const Node node : torus_.nodes()) {
            const Point centre = layout_.centre(node);
            const bool filled = fills.contains(node);
            write(R"(<circle cx="{}" cy="{}" r="{}" fill="{}" stroke="{}"/>)", centre.real(), centre.imag(),
                  TorusLayout::node_radius, filled ? fills[node] : "white", filled ? fills[node] : "#9aa3ad");
            write(R"(<text x="{}" y="{}"{}>{}</text>)", centre.real(), centre.imag() + 4,
                  filled ? R"( fill="white" font-weight="bold")" : "", number(torus_.label(node)));
            write(R"(<text x="{}" y="{}" font-size="9" text-anchor="start" fill="#6b7480">{}</text>)",
                  centre.real() + 12, centre.imag() - 13, number(node));
        }
        write("</g>");
    }

    /// Returns where it ends.
    double draw_legend(double y) {
        constexpr double line_height = 20;
        constexpr double sample_length = 18;
        const double text_x = margin + 3 * sample_length + 10;
        for (const auto network : packet_networks) {
            const NetworkUse use = result_.use_of(network);
            if (use.packets == 0) continue;
            const Palette palette = palette_of(network);
            for (std::size_t index = 0; index < std::min<std::size_t>(use.packets, palette.size()); ++index) {
                const Point from(margin + sample_length * static_cast<double>(index), y - 4);
                draw_arrows("legend", arrow_of({from, from + sample_length}), palette[index]);
            }
            write(R"(<text x="{}" y="{}">{}: {}</text>)", text_x, y, name_of(network), summary_of(use));
            y += line_height;
        }
        write(R"(<path d="{}" {}/>)", line_of({{margin, y - 4}, {text_x - 10, y - 4}}), cycle_style);
        write(R"(<text x="{}" y="{}">Hamiltonian {}: labels inside the circles, node numbers beside them</text>)",
              text_x, y, torus_.is_mesh() ? "path" : "cycle");
        return y + margin;
    }

    const Torus& torus_;
    const MulticastResult& result_;
    TorusLayout layout_;
    /// By packet.
    std::vector<std::string_view> colours_;
    std::map<Hop, Lanes> lanes_;
    std::string body_;
};

}  // namespace

std::string worm_picture(const Torus& torus, Plan plan, const MulticastResult& result) {
    return WormPicture(torus, result).draw(summary_of(torus, plan, result));
}

}  // namespace ouro
