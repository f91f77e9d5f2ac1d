#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/network_arguments.hpp"
#include "model/locality_model.hpp"
#include "support/text.hpp"
#include "traffic/synthetic_traffic.hpp"

namespace ouro {
namespace {

class ModelCommand : public Command {
public:
    ModelCommand() {
        options.heading("Network");
        for (const auto* name : {"--torus", "--vcs", "--vc-depth", "--routing", "--port-model"}) {
            options.add(*of_a_run_.find(name));
        }
        for (const auto* name : {"--mesh", "--hop-cycles", "--link-cycles"}) {
            options.add(*of_a_run_.find(name)).help += "; the model covers only the default";
        }
        options.heading("Traffic");
        options.real("--load", load_, 0, 1, "Flits per node per cycle, 0 to 1");
        options.integer("--packet-flits", model_.packet_flits, 1, max_packet_flits,
                        "A message's flits, with its header");
        options.integer("--local-radius", model_.local_radius, 1, max_nodes, "Hops that are near");
        options.real("--local-fraction", model_.local_fraction, 0, 1, "Share of messages that stay so near");
    }

private:
    int run() override {
        const auto network = network_.resolve();
        if (!has_modelled_links(network)) {
            throw BadInput("the model covers only tori with --hop-cycles 2 and --link-cycles 0; use ouro sweep");
        }
        model_.torus = network.torus;
        model_.vcs = network.fabric.vcs;
        model_.routing = network.fabric.routing;
        model_.vc_depth = network.fabric.vc_depth;
        model_.port_model = network.port_model;
        const LocalityModel model(model_);
        const auto latency = model.latency(load_);
        Json json;
        json["mean_hops"] = model.mean_hops();
        json["zero_load_latency"] = model.zero_load_latency();
        json["latency"] = latency ? Json(*latency) : Json();
        json["saturated"] = !latency;
        json["saturation_load"] = model.saturation_load();
        json["channel_load"] = model.channel_load();
        report(fmt::format("{} torus, {:g} % of messages within {}, {} each (modelled, not simulated)\n"
                           "Mean hops: {:.3f}\n"
                           "Latency at load {}: {} ({:.1f} cycles at zero load)\n"
                           "Saturation load: {:.3g} flits per node per cycle\n",
                           model_.torus.name(), 100 * model_.local_fraction, counted(model_.local_radius, "hop"),
                           counted(model_.packet_flits, "flit"), model.mean_hops(), load_,
                           latency ? fmt::format("{:.1f} cycles", *latency) : "saturated", model.zero_load_latency(),
                           model.saturation_load()),
               json);
        return 0;
    }

    Options of_a_run_;
    NetworkArguments network_{of_a_run_, {.plan = false}};
    ModelOptions model_;
    double load_ = PatternOptions().load;
};

const Registration<ModelCommand> model_command(
    {"model", "Predict latency and saturation under local traffic, without simulating",
     "ouro model --torus 8x8 --local-fraction 0.5 --local-radius 2 --packet-flits 16 --load 0.1"});

}  // namespace
}  // namespace ouro
