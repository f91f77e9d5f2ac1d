// Compiled by scripts/regress together with a verilated ouro_router, whose class is Model.
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "Model.h"
#include "models/plugins.hpp"
#if VM_TRACE
#include <verilated_fst_c.h>
#endif

namespace ouro::tb {
namespace {

template <typename Signal>
Pin pin(Signal& signal) {
    return {reinterpret_cast<std::uint8_t*>(&signal), sizeof signal};
}

template <typename Router>
void select_mutant(Router& router, int mutant) {
    if constexpr (requires { router.mutant_i; }) router.mutant_i = mutant;
}

class VerilatedBank : public RouterBank {
public:
    explicit VerilatedBank(const BankOptions& options) {
        constexpr int zeros = 0;
        constexpr int random_bits = 2;
        context_.threads(1);
        context_.fatalOnError(false);
        context_.randSeed(options.seed);
        // Leaving a random state would count as a toggle.
        context_.randReset(VM_COVERAGE ? zeros : random_bits);
        context_.traceEverOn(options.wave != nullptr);
        for (const char* name : options.names) {
            select_mutant(*routers_.emplace_back(std::make_unique<Model>(&context_, name)), options.mutant);
        }
#if VM_TRACE
        if (options.wave == nullptr) return;
        for (const auto& router : routers_) router->trace(&wave_, 99);
        wave_.set_time_resolution("1ps");
        wave_.open(options.wave);
        if (!wave_.isOpen()) throw std::runtime_error(std::string("cannot write ") + options.wave);
#endif
    }

#if VM_COVERAGE
    ~VerilatedBank() override {
        context_.coveragep()->write("coverage.dat");
    }
#endif

    RouterPins pins(int router) override {
        Model& r = *routers_[router];
        return {pin(r.rst_i),         pin(r.place_i),        pin(r.label_i), pin(r.neighbours_i), pin(r.credits_i),
                pin(r.link_i),        pin(r.link_data_i),    pin(r.link_o),  pin(r.link_data_o),  pin(r.inject_i),
                pin(r.inject_data_i), pin(r.inject_ready_o), pin(r.tap_o),   pin(r.tap_data_o),   pin(r.tap_ready_i),
                pin(r.idle_o),        pin(r.probe_i),        pin(r.probe_o)};
    }

    bool clock(int router) override {
        Verilated::threadContextp(&context_);  // Where a failed assertion is noted.
        Model& model = *routers_[router];
        model.clk_i = 0;
        model.eval();
        model.clk_i = 1;
        model.eval();
        return !context_.gotError();
    }

    void dump([[maybe_unused]] std::uint64_t cycle) override {
#if VM_TRACE
        constexpr std::uint64_t picoseconds_per_cycle = 1000;
        for (const bool falls : {false, true}) {
            for (const auto& router : routers_) {
                if (falls) router->clk_i = 0;
                router->eval();
            }
            wave_.dump(cycle * picoseconds_per_cycle + (falls ? picoseconds_per_cycle / 2 : 0));
        }
#endif
    }

private:
    VerilatedContext context_;
    std::vector<std::unique_ptr<Model>> routers_;
#if VM_TRACE
    VerilatedFstC wave_;
#endif
};

}  // namespace

extern "C" [[gnu::visibility("default")]] const RouterPlugin ouro_router_plugin{
    {OURO_DIMENSIONS, OURO_FLIT_BITS, OURO_DEPTH, OURO_VCS, OURO_HOP_CYCLES},
    [](const BankOptions& options) -> RouterBank* { return new VerilatedBank(options); }};

}  // namespace ouro::tb
