#include "simulation/multicast_run.hpp"

#include <fmt/format.h>

#include <set>

#include "nic/torus_network.hpp"
#include "simulation/multicast_recorder.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "traffic/payloads.hpp"

namespace ouro {
namespace {

/// A core that sends one message in cycle 0.
class SingleSender : public sc_core::sc_module {
public:
    SC_HAS_PROCESS(SingleSender);

    SingleSender(const sc_core::sc_module_name& name, Nic& nic, const Message& message)
        : sc_module(name), nic_(nic), message_(message) {
        SC_METHOD(send);
    }

private:
    void send() { nic_.send(message_); }

    Nic& nic_;
    Message message_;
};

}  // namespace

MulticastResult run_multicast(const MulticastOptions& options, const std::function<void(TorusNetwork&)>& attach) {
    const std::size_t copies = std::set(options.destinations.begin(), options.destinations.end()).size();
    if (options.bytes > max_multicast_bytes / copies) {
        throw BadInput(fmt::format("a message to {} holds at most {}, not {}", counted(copies, "node"),
                                   counted(max_multicast_bytes / copies, "byte"), with_commas(options.bytes)));
    }

    TorusNetwork network("network", options.network);
    MulticastRecorder recorder(network);
    attach(network);
    const Payloads payloads(options.bytes, 1);
    const auto bytes = payloads.of(0, options.bytes);
    SingleSender sender("sender", network.nic(options.source),
                        {.destinations = options.destinations, .bytes = bytes, .plan = options.network.plan});
    network.run();
    MulticastResult result = recorder.result();
    result.totals = network.totals();
    return result;
}

}  // namespace ouro
