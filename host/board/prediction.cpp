#include "board/prediction.hpp"

#include <fmt/format.h>

#include "endpoint/endpoint.hpp"
#include "nic/torus_network.hpp"
#include "simulation/traffic_run.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

class PredictionRecorder : public NicObserver {
public:
    PredictionRecorder(Prediction& prediction, MessageIndex messages) : prediction_(prediction), tags_(messages) {}

    void message_created(const MessageRecord& message) override {
        auto& sent = prediction_.messages[number(message.source)];
        tags_[message.name] = static_cast<std::uint8_t>(message.bytes > 0 ? sent.size() : 0);
        sent.push_back({message.created, {message.destinations.begin(), message.destinations.end()}, message.bytes});
    }

    void message_delivered(Cycle cycle, const MessageRecord& message, Node destination) override {
        const BoardDelivery delivery{
            cycle, message.source, message.bytes, message.destinations.size() > 1, tags_[message.name], false};
        prediction_.deliveries[number(destination)].push_back(delivery);
        prediction_.cycles = cycle;
    }

private:
    Prediction& prediction_;
    std::vector<std::uint8_t> tags_;
};

void check_fits(const Torus& torus, const Trace& trace) {
    std::vector<int> sends(torus.node_count());
    std::vector<int> receives(torus.node_count());
    for (MessageIndex index = 0; index < trace.size(); ++index) {
        const TraceMessage message = trace[index];
        if (message.bytes > segment_bytes()) {
            throw BadInput(fmt::format("message {}: a board sends at most {} bytes, not {}", index, segment_bytes(),
                                       with_commas(message.bytes)));
        }
        ++sends[number(message.source)];
        for (const Node node : torus.nodes()) {
            const bool gets = message.destinations.empty() ? node != message.source
                                                           : std::ranges::count(message.destinations, node) > 0;
            receives[number(node)] += gets ? 1 : 0;
        }
    }
    for (int node = 0; node < torus.node_count(); ++node) {
        if (std::max(sends[node], receives[node]) <= board_rows) continue;
        throw BadInput(fmt::format("node {} would send {} and receive {}; a board holds {} of each, so give fewer",
                                   node, counted(sends[node], "message"), with_commas(receives[node]), board_rows));
    }
}

}  // namespace

Prediction predict(const BoardIdentity& board, const Trace& trace, NicObserver& observer) {
    const NetworkOptions options{
        board.torus,
        {.vc_depth = board.vc_depth, .vcs = board.vcs, .routing = board.routing, .hop_cycles = board.hop_cycles},
        PortModel::axis};
    check_fits(board.torus, trace);

    Prediction prediction;
    prediction.messages.resize(board.torus.node_count());
    prediction.deliveries.resize(board.torus.node_count());
    PredictionRecorder recorder(prediction, trace.size());
    simulate({options, trace}, [&](TorusNetwork& network) {
        network.observe(recorder);
        network.observe(observer);
    });
    if (prediction.cycles >= last_board_cycle) {
        throw BadInput(fmt::format("the trace takes {} cycles; a board counts to {}", with_commas(prediction.cycles),
                                   with_commas(last_board_cycle)));
    }
    return prediction;
}

}  // namespace ouro
