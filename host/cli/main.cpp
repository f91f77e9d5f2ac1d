#include <fmt/format.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <new>
#include <systemc>

#include "cli/command.hpp"
#include "fabric/fabric_options.hpp"
#include "mpi/runtime/rank_failure.hpp"
#include "support/errors.hpp"
#include "support/interruption.hpp"

namespace ouro {
namespace {

std::string overview() {
    std::string text =
        "Ouro: a torus network-on-chip, simulated from its RTL\n"
        "Usage: ouro COMMAND [OPTIONS], ouro COMMAND --help, ouro --version\n\nCommands:\n";
    for (const auto& [name, command] : registered_commands()) {
        text += fmt::format("  {:<14}{}\n", name, command.info.summary);
    }
    return text + "\nExample:\n  ouro run --torus 8x8 --traffic uniform --load 0.15\n";
}

/// Leaves the command that it runs in `command`.
int dispatch(const std::vector<std::string>& arguments, std::unique_ptr<Command>& command) {
    if (arguments.empty()) throw BadInput("a command is missing; see ouro --help");
    const auto& first = arguments.front();
    if (first == "help" && arguments.size() > 1) return dispatch({arguments[1], "--help"}, command);
    if (first == "--help" || first == "-h" || first == "help") {
        OutputFile("-").write(overview());
        return 0;
    }
    if (first == "--version") {
        OutputFile("-").write(fmt::format("ouro {} (RTL {}, {}-bit flits)\n", OURO_VERSION, rtl_hash(), flit_bits()));
        return 0;
    }
    const auto found = registered_commands().find(first);
    if (found == registered_commands().end()) {
        throw BadInput(fmt::format("{} is not a command; see ouro --help", in_quotes(first)));
    }
    command = found->second.make();
    return command->execute(found->second.info, std::span(arguments).subspan(1));
}

int complain(std::string_view what, int exit_code) {
    std::cerr << "ouro: " << what << '\n';
    return exit_code;
}

int exit_code_of(const std::vector<std::string>& arguments, std::unique_ptr<Command>& command) {
    try {
        return dispatch(arguments, command);
    } catch (const BadInput& error) {
        return complain(on_one_line(error.what()), 2);
    } catch (const mpi::RankFailure& error) {
        return complain(error.what(), error.exit_code());
    } catch (const std::bad_alloc&) {
        return complain("out of memory", 1);
    } catch (const std::exception& error) {
        return complain(error.what(), 1);
    }
}

}  // namespace
}  // namespace ouro

int sc_main(int argc, char** argv) {
    sc_core::sc_report_handler::set_actions(sc_core::SC_INFO, sc_core::SC_DO_NOTHING);
    std::unique_ptr<ouro::Command> command;
    const int exit_code = ouro::exit_code_of({argv + 1, argv + argc}, command);
    if (command) std::cerr << command->advice();
    command.reset();
    ouro::end_if_interrupted();
    return exit_code;
}

int main(int argc, char** argv) {
    setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
    // A write past the file-size limit then fails as on a full disk. Ranks would inherit SIG_IGN, but not a handler.
    std::signal(SIGXFSZ, [](int /*signal*/) {});
    return sc_core::sc_elab_and_sim(argc, argv);
}
