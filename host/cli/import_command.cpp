// ouro import: another simulator's file, as input for ouro run.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/network_arguments.hpp"
#include "import/booksim.hpp"
#include "import/netrace.hpp"
#include "import/noxim.hpp"
#include "processes/shell_words.hpp"
#include "traffic/message_mix.hpp"

namespace ouro {
namespace {

enum class ForeignFormat : std::uint8_t { netrace, noxim, booksim };
constexpr std::array<std::string_view, 3> foreign_format_names{"netrace", "noxim", "booksim"};

class ImportCommand : public Command {
public:
    ImportCommand() {
        const Option::Need is_netrace{[this] { return format_ == ForeignFormat::netrace; }, "except on netrace"};
        const Option::Need is_noxim{[this] { return format_ == ForeignFormat::noxim; }, "except on noxim"};
        options.choice("format", format_, foreign_format_names, "The simulator that the file is for").require();
        options.input("file", file_, "Its trace, traffic table or configuration").require();
        options.output("--out", out_, "Write a trace, a table of flows or a TOML configuration").require();
        declare_torus_and_mesh(options, torus_);
        for (const auto* shape : {"--torus", "--mesh"}) {
            options.find(shape)->needs({[this] { return format_ != ForeignFormat::booksim; }, "on booksim"});
        }
        options.integer("--region", region_, 0, 1000, "Only this region of a netrace trace, counted from 0")
            .needs(is_netrace);
        options
            .integer("--packet-flits", noxim_.packet_flits, 1, max_packet_flits,
                     "Of Noxim's packets, which its rates count")
            .needs(is_noxim);
        options
            .real("--packet-rate", noxim_.packet_rate, 0, 1, "Noxim's packet_injection_rate, for rows without a rate")
            .needs(is_noxim);
    }

private:
    int run() override {
        Imported imported;
        out_.write([&](std::ostream& out) { imported = translate(out); });
        std::string summary = fmt::format("Imported {}\n", imported.contents);
        for (const std::string& note : imported.notes) summary += fmt::format("  {}\n", note);
        summary += fmt::format("To run it: ouro run {} {}\n", imported.run_options,
                               shell_line(std::vector{out_.path().string()}));
        report(summary, {{"notes", imported.notes}});
        return 0;
    }

    Imported translate(std::ostream& out) const {
        if (format_ == ForeignFormat::netrace) return import_netrace(file_, region_, torus_, out);
        if (format_ == ForeignFormat::noxim) return import_noxim(file_, noxim_, torus_, out);
        return import_booksim(file_, out);
    }

    ForeignFormat format_{};
    std::filesystem::path file_;
    OutputFile out_;
    std::optional<Torus> torus_;
    std::optional<int> region_;
    NoximSettings noxim_;
};

const Registration<ImportCommand> import_registration({
    .name = "import",
    .summary = "Turn a file for netrace, Noxim or BookSim into input for ouro run",
    .examples = "ouro import netrace blackscholes.tra.bz2 --region 2 --out trace.csv\n"
                "ouro import noxim table.txt --mesh 4x4 --packet-flits 8 --out flows.csv\n"
                "ouro import booksim torus88 --out torus88.toml",
});

}  // namespace
}  // namespace ouro
