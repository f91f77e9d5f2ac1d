#include "diagnosis/profile.hpp"

#include <algorithm>
#include <numeric>

namespace ouro::diagnosis {

std::string Profile::Function::hot_site(int rank) const {
    const auto excess = [&](const auto& line) {
        // Less than the whole mean, so that the busiest line wins where all ranks do the same.
        constexpr double discount = 0.9;
        const std::vector<float>& by_rank = line.second;
        const double total = std::accumulate(by_rank.begin(), by_rank.end(), 0.0);
        return by_rank[rank] - discount * total / static_cast<double>(by_rank.size());
    };
    return std::ranges::max_element(samples, {}, excess)->first;
}

Profile::Profile(const mpi::MpiOptions& options, const std::shared_ptr<const mpi::Symbols>& symbols)
    : code_(symbols), ranks_(options.placement.ranks()), cycles_(ranks_.size()) {}

const Profile::Place& Profile::place_of(mpi::Address address) {
    if (const auto found = places_.find(address); found != places_.end()) return found->second;
    const CodePlace place = code_.locate(address);
    const std::size_t function = numbers_.try_emplace({place.function, place.file}, functions_.size()).first->second;
    if (function == functions_.size()) functions_.push_back({place.function, std::vector<double>(ranks_.size())});
    std::vector<float>& samples = functions_[function].samples.try_emplace(place.site, ranks_.size()).first->second;
    return places_[address] = {function, samples.data(), place.is_library};
}

/// The innermost of the program's own functions. A sample without its callers takes those of the last one that had
/// them.
const Profile::Place& Profile::caller_of(int rank, std::span<const mpi::Address> stack) {
    const Place& library = place_of(stack.front());
    const Place*& caller = callers_[{rank, library.function}];
    if (stack.size() == 1) return *(caller != nullptr ? caller : &library);
    const auto own = std::ranges::find_if(stack, [&](mpi::Address address) { return !place_of(address).is_library; });
    caller = own != stack.end() ? &place_of(*own) : &library;
    return *caller;
}

void Profile::sample(int rank, std::span<const mpi::Address> stack, double cycles) {
    if (cycles <= 0 || stack.empty()) return;
    const Place& innermost = place_of(stack.front());
    const Place& place = innermost.is_library ? caller_of(rank, stack) : innermost;
    place.samples[rank] += static_cast<float>(cycles);
    RankSamples& own = ranks_[rank];
    own.fresh.add(place.function, cycles);
    own.least_weight = std::min(own.least_weight, cycles);
}

void Profile::spend(int rank, mpi::Address after, double cycles, double elapsed, Moment& clock) {
    cycles_[rank] += cycles;
    clock.gain(no_computing, elapsed);

    // The shorter a stretch, the less its own samples say, and the more it is taken to run what it usually does.
    constexpr double habit_in_samples = 8;
    RankSamples& own = ranks_[rank];
    Mix& usual = own.usual[after];
    const double habit = habit_in_samples * own.least_weight * own.least_weight / cycles;
    const auto charge = [&](std::size_t function, double weight) {
        const double share = weight / (own.fresh.total + habit);
        functions_[function].cycles[rank] += share * cycles;
        clock.gain(without_function(function), share * elapsed);
    };
    for (const auto& [function, weight] : own.fresh.weights) {
        charge(function, weight);
        usual.add(function, weight);
    }
    for (const auto& [function, weight] : usual.weights) charge(function, habit * weight / usual.total);
    own.fresh.clear();
}

void Profile::sleep(int rank, mpi::Address site, double cycles, Moment& clock) {
    const Place& place = place_of(site);
    place.samples[rank] += static_cast<float>(cycles);
    functions_[place.function].cycles[rank] += cycles;
    cycles_[rank] += cycles;
    clock.gain(without_function(place.function), cycles);
    clock.gain(no_computing, cycles);
}

}  // namespace ouro::diagnosis
