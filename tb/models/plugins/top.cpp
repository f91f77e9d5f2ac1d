// Compiled by scripts/regress together with a verilated top module, whose class is Model and whose ports are listed in
// ports.inc.
#include <memory>
#include <string>

#include "Model.h"
#include "models/top_plugin.hpp"
#if VM_TRACE
#include <verilated_fst_c.h>
#endif

namespace ouro::tb {
namespace {

class VerilatedTop : public Top {
public:
    VerilatedTop(int seed, int mutant, [[maybe_unused]] const char* wave) {
        constexpr int random_bits = 2;
        const std::string selection = "+mutant=" + std::to_string(mutant);
        const char* arguments[] = {selection.c_str()};
        context_.commandArgs(1, arguments);
        context_.threads(1);
        context_.randSeed(seed);
        context_.randReset(random_bits);
        context_.traceEverOn(wave != nullptr);
        model_ = std::make_unique<Model>(&context_);
#if VM_TRACE
        if (wave == nullptr) return;
        model_->trace(&wave_, 99);
        wave_.open(wave);
#endif
    }

#if VM_COVERAGE
    ~VerilatedTop() override {
        context_.coveragep()->write("coverage.dat");
    }
#endif

    std::vector<Port> ports() override {
#define OURO_PORT(name, bits, is_output) \
    {#name, {reinterpret_cast<std::uint8_t*>(&model_->name), sizeof model_->name}, bits, is_output},
        return {
#include "ports.inc"
        };
    }

    void evaluate() override {
        model_->eval();
    }

    void dump([[maybe_unused]] std::uint64_t picoseconds) override {
#if VM_TRACE
        if (wave_.isOpen()) wave_.dump(picoseconds);
#endif
    }

private:
    VerilatedContext context_;
    std::unique_ptr<Model> model_;
#if VM_TRACE
    VerilatedFstC wave_;
#endif
};

}  // namespace

extern "C" [[gnu::visibility("default")]] Top* ouro_make_top(int seed, int mutant, const char* wave) {
    return new VerilatedTop(seed, mutant, wave);
}

}  // namespace ouro::tb
