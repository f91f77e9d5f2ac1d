// What `ouro import` reads. A trace or a table of flows that it writes must be one that `ouro run` takes.
#include <sstream>

#include "formats/config_file.hpp"
#include "formats/flow_file.hpp"
#include "formats/trace_file.hpp"
#include "harness.hpp"
#include "import/booksim.hpp"
#include "import/netrace.hpp"
#include "import/noxim.hpp"

namespace ouro {
namespace {

void fuzz(std::string_view input) {
    const Torus torus({16, 16});
    const auto imported = [&](const auto& translate) -> std::optional<std::filesystem::path> {
        std::ostringstream out;
        if (!accepted([&] { return translate(file_holding(input), out); })) return std::nullopt;
        return file_holding(out.str());
    };
    for (const auto region : {std::optional<int>(), std::optional(1)}) {
        const auto trace =
            imported([&](const auto& file, auto& out) { return import_netrace(file, region, torus, out); });
        if (trace) read_trace(*trace, torus);
    }
    const auto flows = imported([&](const auto& file, auto& out) { return import_noxim(file, {}, torus, out); });
    if (flows) read_flows(*flows, torus);
    if (const auto configuration = imported(import_booksim)) read_config_file(*configuration);
}

const Fuzzer fuzzer(fuzz);

}  // namespace
}  // namespace ouro
