#include <fmt/format.h>

#include <limits>
#include <nlohmann/json.hpp>
#include <optional>

#include "board/comparison.hpp"
#include "board/generator.hpp"
#include "board/virtual_board.hpp"
#include "cli/command.hpp"
#include "cli/network_arguments.hpp"
#include "cli/progress.hpp"
#include "formats/trace_file.hpp"
#include "statistics/delivery_log.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

class BoardCommand : public Command {
public:
    BoardCommand() {
        options.text("--port", port_, "DEVICE", "The board's serial port");
        options.flag("--virtual", is_virtual_, "Use the verilated board, through a pseudo-terminal");
        declare_torus(options, torus_).help = "Refuse a board that holds another torus";
        options.input("--trace", trace_file_, "In place of the generators, a CSV of cycle,source,destinations,bytes");
        options.integer("--messages", messages_, 1, board_rows, "Messages that each node's generator makes");
        options.integer("--seed", seed_, 0, std::numeric_limits<std::int32_t>::max(), "For the generators");
        options.output("--deliveries", deliveries_file_, "Write each copy's arrival as CSV");
    }

private:
    int run() override {
        if (is_virtual_ != port_.empty()) throw BadInput("give either --port DEVICE or --virtual");
        if (!trace_file_.empty()) options.refuse({"--messages", "--seed"}, "with --trace");
        std::optional<VirtualBoard> virtual_board;
        // The virtual board is only as fast as a busy machine lets it be.
        Board board = is_virtual_ ? Board(virtual_board.emplace().device(), std::chrono::minutes(1)) : Board(port_);
        check_bitstream(board.identity(), torus_);
        torus_ = board.identity().torus;

        DeliveryLog deliveries;
        const Prediction prediction = prepare(board, deliveries);
        const Comparison comparison = run_and_compare(board, prediction, [&](Cycle cycle) {
            if (!progress_.due()) return;
            progress_.show(cycle < prediction.cycles
                               ? fmt::format("cycle {} of {}", with_commas(cycle), with_commas(prediction.cycles))
                               : "reading the logs");
        });
        progress_.erase();

        // Without a difference, each simulated delivery is one that the board has logged.
        if (deliveries_file_ && !comparison.difference) deliveries.write(deliveries_file_);
        report(summary(comparison), result(comparison, prediction));
        if (comparison.difference) throw RunFailure("board and simulation differ: " + *comparison.difference);
        return 0;
    }

    Prediction prepare(Board& board, NicObserver& observer) {
        if (trace_file_.empty()) {
            Prediction prediction =
                predict(board.identity(), generated_trace(board.identity().torus, messages_, seed_), observer);
            board.generate(messages_, seed_);
            return prediction;
        }
        Prediction prediction = predict(board.identity(), read_trace(trace_file_, board.identity().torus), observer);
        for (const Node node : board.identity().torus.nodes()) {
            if (progress_.due()) progress_.show(fmt::format("loading node {}", number(node)));
            board.load(node, prediction.messages[number(node)]);
        }
        return prediction;
    }

    [[nodiscard]] std::string summary(const Comparison& comparison) const {
        return fmt::format("{} torus on {}: {} sent, {} received, in {}\n{}", torus_.value().name(),
                           is_virtual_ ? "the virtual board" : port_, counted(comparison.messages, "message"),
                           with_commas(comparison.deliveries), counted(comparison.cycles, "cycle"),
                           comparison.difference ? "" : "Every delivery agrees with the simulation, to the cycle\n");
    }

    static Json result(const Comparison& comparison, const Prediction& prediction) {
        Json json;
        json["agrees"] = !comparison.difference;
        json["difference"] = comparison.difference ? Json(*comparison.difference) : Json();
        json["messages"] = comparison.messages;
        json["deliveries"] = comparison.deliveries;
        json["cycles"] = comparison.cycles;
        json["simulated_cycles"] = prediction.cycles;
        return json;
    }

    std::string port_;
    bool is_virtual_ = false;
    std::optional<Torus> torus_;
    std::filesystem::path trace_file_;
    int messages_ = 32;
    std::uint32_t seed_ = 1;
    OutputFile deliveries_file_;
    ProgressLine progress_;
};

const Registration<BoardCommand> board_command(
    {"board", "Run traffic on an FPGA board, and compare it with the simulation",
     "ouro board --port /dev/ttyUSB0 --trace messages.csv --deliveries out.csv\n"
     "ouro board --virtual"});

}  // namespace
}  // namespace ouro
