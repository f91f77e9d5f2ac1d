// One run of a bench of a top module, for scripts/regress. Prints what it has shown, or why it failed.
#include <dlfcn.h>

#include <memory>

#include "tops/benches.hpp"

int main(int argc, char** argv) try {
    using namespace ouro::tb;
    std::map<std::string, std::string> settings;
    for (const std::string_view argument : std::span(argv + 1, argc - 1)) {
        const std::size_t sign = argument.find('=');
        settings.emplace(argument.substr(0, sign), argument.substr(sign + 1));
    }
    if (!settings.contains("model")) {
        throw ouro::BadInput(
            "usage: ouro_top_bench model=SO top=NAME seed=N episodes=N mutant=N [wave=FST] PARAMETER=N...");
    }
    void* library = dlopen(settings["model"].c_str(), RTLD_NOW);
    auto* make = reinterpret_cast<MakeTop*>(library != nullptr ? dlsym(library, "ouro_make_top") : nullptr);
    if (make == nullptr) throw ouro::BadInput(dlerror());

    const int seed = std::stoi(settings.at("seed"));
    const int episodes = std::stoi(settings.at("episodes"));
    const char* wave = settings.contains("wave") ? settings["wave"].c_str() : nullptr;
    const std::unique_ptr<Top> top(make(seed, std::stoi(settings.at("mutant")), wave));
    Rig rig(*top, settings, seed);
    try {
        // No episodes ask for the timing.
        if (settings.at("top") == "ouro_lone_endpoint") {
            fmt::print("{}\n", check_lone_endpoint(rig, episodes));
        } else if (settings.at("top") == "ouro_torus") {
            fmt::print("{}\n", episodes > 0 ? check_streams(rig, episodes) : time_streams(rig));
        } else {
            fmt::print("{}\n", episodes > 0 ? check_transactions(rig, episodes) : time_transactions(rig));
        }
        return 0;
    } catch (const ouro::RunFailure& failure) {
        fmt::print("cycle {}: {}\n", rig.cycle(), failure.what());
        return 1;
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "ouro_top_bench: {}\n", error.what());
    return 2;
}
