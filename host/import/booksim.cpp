// The defaults here are those of BookSim's booksim_config.cpp.
#include "import/booksim.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ostream>

#include "fabric/fabric_options.hpp"
#include "import/booksim_file.hpp"
#include "traffic/message_mix.hpp"

namespace ouro {
namespace {

class BooksimTranslator {
public:
    explicit BooksimTranslator(const std::filesystem::path& file) : booksim_(file) {}

    Imported write(std::ostream& out) {
        refuse_unless("classes", "1");
        refuse_unless("link_failures", "0");
        if (booksim_.text("sim_type", "latency") == "batch")
            throw booksim_.refusal("sim_type", "Ouro has no batch runs");
        const Torus torus = translate_shape();
        translate_buffers();
        translate_pattern(torus);
        const double packet_rate = translate_packets();
        translate_bursts(packet_rate);
        if (booksim_.text("seed", "0") == "time") {
            notes_.emplace_back("seed = time: took the default seed");
        } else {
            set("seed", booksim_.integer("seed", 0, 0));
        }
        if (const auto names = booksim_.unread_names(); !names.empty()) {
            notes_.push_back(
                fmt::format("{}: left out, for Ouro's own router and length of run", fmt::join(names, ", ")));
        }

        for (const std::string& note : notes_) out << "# " << note << '\n';
        out << settings_ << fmt::format("\n[run]\nload = {:.12g}\n", load_);
        return {fmt::format("{} at a load of {:g} flits per node per cycle", torus.title(), load_), "--config", notes_};
    }

private:
    void set(std::string_view key, std::string_view text) { settings_ += fmt::format("{} = \"{}\"\n", key, text); }
    void set(std::string_view key, double value) { settings_ += fmt::format("{} = {:.12g}\n", key, value); }

    void refuse_unless(const std::string& name, std::string_view only) {
        if (booksim_.text(name, only) != only) throw booksim_.refusal(name, fmt::format("Ouro has only {}", only));
    }

    Torus translate_shape() {
        const std::string topology = booksim_.text("topology", "torus");
        if (topology != "torus" && topology != "mesh")
            throw booksim_.refusal("topology", "only a torus or a mesh can be imported");
        const std::vector sides(booksim_.integer("n", 2, 1, max_dimensions), booksim_.integer("k", 8, 1, max_side));
        Torus torus =
            booksim_.checked("k", [&] { return Torus(sides, topology == "mesh" ? Edges::mesh : Edges::torus); });
        set(torus.kind(), torus.name());
        set("port-model", "one");

        const std::string routing = booksim_.text("routing_function", "dim_order");
        const bool is_in_order = routing == "dor" || routing.starts_with("dim_order");
        set("routing", is_in_order ? "dimension-order" : "two-order");
        if (!is_in_order) notes_.push_back(fmt::format("routing_function = {}: took two-order", routing));
        translate_hop(topology == "torus");
        return torus;
    }

    void translate_hop(bool is_torus) {
        constexpr int longest = 1000;
        const auto delay = [&](const std::string& stage, int otherwise) {
            return booksim_.integer(stage + "_delay", otherwise, 0, longest);
        };
        const int allocation = booksim_.integer("speculative", 0, 0) != 0
                                   ? std::max(delay("vc_alloc", 1), delay("sw_alloc", 1))
                                   : delay("vc_alloc", 1) + delay("sw_alloc", 1);
        const int link = booksim_.integer("use_noc_latency", 1, 0) == 1 && is_torus ? 2 : 1;
        const int hop = delay("routing", 1) + allocation + delay("st_prepare", 0) + delay("st_final", 1) + link;
        const int own_hop = std::clamp(hop, min_hop_cycles, max_hop_cycles);
        const int own_link = std::clamp(hop - own_hop, 0, max_link_cycles);
        set("hop-cycles", own_hop);
        set("link-cycles", own_link);
        notes_.push_back(fmt::format("The delays of router and link make {} cycles a hop: took {} and {} on the link",
                                     hop, own_hop, own_link));
    }

    void translate_buffers() {
        const int vcs = booksim_.integer("num_vcs", 16, 1);
        const int own_vcs = vcs <= 4 ? 4 : 6;
        set("vcs", own_vcs);
        notes_.push_back(
            fmt::format("num_vcs = {}: took {}, of which multicasts have first call on two", vcs, own_vcs));
        const int depth = booksim_.integer("vc_buf_size", 8, 1);
        const int own_depth = std::clamp(depth, min_vc_depth, max_vc_depth);
        set("vc-depth", own_depth);
        if (own_depth != depth) notes_.push_back(fmt::format("vc_buf_size = {}: took {}", depth, own_depth));
    }

    void translate_pattern(const Torus& torus) {
        constexpr std::string_view hotspot = "hotspot(";
        constexpr std::array<std::string_view, 7> shared{"uniform", "transpose", "bitcomp", "bitrev",
                                                         "shuffle", "tornado",   "neighbor"};
        const std::string pattern = booksim_.text("traffic", "uniform");
        if (pattern.starts_with(hotspot) && pattern.ends_with(')')) {
            const auto arguments =
                booksim_items("{" + pattern.substr(hotspot.size(), pattern.size() - hotspot.size() - 1) + "}");
            const auto nodes = fmt::to_string(fmt::join(booksim_items(arguments.front()), " "));
            booksim_.checked("traffic", [&] { return parse_nodes(nodes, torus); });
            set("traffic", "hotspot");
            set("hotspot", nodes);
            set("hotspot-fraction", 1);
            if (arguments.size() > 1) notes_.emplace_back("The hot spots' rates: took them to be equal");
        } else if (std::ranges::find(shared, pattern) == shared.end()) {
            throw booksim_.refusal("traffic",
                                   fmt::format("only {} and hotspot(NODES) can be imported", fmt::join(shared, ", ")));
        } else if (pattern == "transpose" && torus.dimensions() != 2) {
            throw booksim_.refusal("traffic", "Ouro's transpose needs two dimensions");
        } else {
            set("traffic", pattern);
        }
    }

    /// Returns the mean length.
    double set_lengths(const std::map<int, double>& weight_by_length) {
        double weights = 0;
        double flits = 0;
        for (const auto& [length, weight] : weight_by_length) {
            weights += weight;
            flits += weight * length;
        }
        if (weights == 0) throw booksim_.refusal("packet_size_rate", "all are 0");
        std::vector<std::string> shares;
        shares.reserve(weight_by_length.size());
        for (const auto& [length, weight] : weight_by_length)
            shares.push_back(fmt::format("{}:{:.12g}", length, weight / weights));
        if (shares.size() == 1) {
            set("packet-flits", weight_by_length.begin()->first);
        } else {
            set("packet-mix", fmt::to_string(fmt::join(shares, " ")));
        }
        return flits / weights;
    }

    /// Returns the packets that a node creates in a cycle.
    double translate_packets() {
        std::map<int, double> weight_by_length;
        std::optional<double> flits_counted;  // What BookSim divides a rate in flits by, if not the mean length.
        if (booksim_.integer("use_read_write", 0, 0) != 0) {
            flits_counted = translate_requests(weight_by_length);
        } else {
            const auto lengths = booksim_.integers("packet_size", 1, 1, max_packet_flits);
            auto weights = booksim_.integers("packet_size_rate", 1, 0, std::numeric_limits<int>::max());
            weights.resize(lengths.size(), int{weights.back()});
            for (std::size_t index = 0; index < lengths.size(); ++index)
                weight_by_length[lengths[index]] += weights[index];
        }
        const double mean_flits = set_lengths(weight_by_length);
        double packet_rate = booksim_.real("injection_rate", 0.1, 0, max_packet_flits);
        if (booksim_.integer("injection_rate_uses_flits", 0, 0) != 0) packet_rate /= flits_counted.value_or(mean_flits);
        load_ = std::min(packet_rate * mean_flits, 1.0);
        if (packet_rate * mean_flits > 1) {
            notes_.push_back(fmt::format("injection_rate makes {:g} flits a cycle: took 1", packet_rate * mean_flits));
        }
        return packet_rate;
    }

    /// Returns half the flits of a read and a write with their replies.
    double translate_requests(std::map<int, double>& weight_by_length) {
        constexpr int most_outstanding = 4096;
        const auto flits = [&](const std::string& kind) {
            return booksim_.integer(kind + "_size", 1, 1, max_packet_flits);
        };
        const double writes = booksim_.real("write_fraction", 0.5, 0, 1);
        weight_by_length[flits("read_request")] += 1 - writes;
        weight_by_length[flits("write_request")] += writes;
        const double reply = std::round(std::lerp(flits("read_reply"), flits("write_reply"), writes));
        set("reply-flits", reply);
        set("outstanding", most_outstanding);
        if (flits("read_reply") != flits("write_reply"))
            notes_.push_back(fmt::format("The two sizes of reply: took their mean, {}", reply));
        return std::floor(
            (flits("read_request") + flits("write_request") + flits("read_reply") + flits("write_reply")) / 2.0);
    }

    void translate_bursts(double packet_rate) {
        constexpr double longest_burst = 1e6;
        const std::string process = booksim_.text("injection_process", "bernoulli");
        if (process == "bernoulli") return;
        if (process != "on_off")
            throw booksim_.refusal("injection_process",
                                   "only bernoulli and on_off, without arguments, can be imported");
        // The chances to switch on, to switch off, and of a packet while on. One is negative, and follows from the
        // rate.
        const double on = booksim_.real("burst_alpha", 0.5, std::numeric_limits<double>::lowest(), 1);
        double off = booksim_.real("burst_beta", 0.5, std::numeric_limits<double>::lowest(), 1);
        double sends = booksim_.real("burst_r1", -1, std::numeric_limits<double>::lowest(), 1);
        if (off < 0) off = on * (sends - packet_rate) / packet_rate;
        if (sends < 0) sends = packet_rate * (on + off) / on;
        const double packets = sends / off;
        if (!(packets >= 0))
            throw booksim_.refusal("injection_process", "burst_alpha, burst_beta and burst_r1 do not fit the rate");
        if (packets > 1) set("burst", std::min(packets, longest_burst));
        notes_.push_back(fmt::format("injection_process = on_off has bursts of {:g} packets: took {}", packets,
                                     packets > 1 ? "those, back to back" : "none"));
    }

    BooksimFile booksim_;
    std::string settings_;
    double load_ = 0;
    std::vector<std::string> notes_;
};

}  // namespace

Imported import_booksim(const std::filesystem::path& file, std::ostream& out) {
    return BooksimTranslator(file).write(out);
}

}  // namespace ouro
