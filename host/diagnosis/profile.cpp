#include "diagnosis/profile.hpp"

#include <execinfo.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <numeric>
#include <span>

#include "mpi/runtime/rank.hpp"

namespace ouro::diagnosis {
namespace {

/// The calls in the program that led the running rank here, innermost first.
std::vector<mpi::Address> call_stack() {
    std::array<void*, 96> frames{};
    const int programs_errno = errno;
    const int depth = backtrace(frames.data(), frames.size());
    errno = programs_errno;
    std::vector<mpi::Address> sites;
    for (const void* frame : std::span(frames.data(), depth)) {
        if (const mpi::Address site = mpi::Rank::current()->process().call_site(frame); site != 0)
            sites.push_back(site);
    }
    return sites;
}

}  // namespace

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
    // The program may be between a failed call and its look at errno.
    const int programs_errno = errno;
    const CodePlace place = code_.locate(address);
    errno = programs_errno;
    const std::size_t function = numbers_.try_emplace({place.function, place.file}, functions_.size()).first->second;
    if (function == functions_.size()) functions_.push_back({place.function, std::vector<double>(ranks_.size())});
    std::vector<float>& samples = functions_[function].samples.try_emplace(place.site, ranks_.size()).first->second;
    return places_[address] = {function, samples.data(), place.is_library};
}

/// The innermost of the program's own functions on the stack.
const Profile::Place& Profile::caller_of(int rank, const Place& library) {
    // Reading the stack takes as long as computing does between several samples.
    constexpr int samples_per_reading = 32;
    Caller& caller = callers_[{rank, library.function}];
    if (caller.samples_left-- > 0) return *caller.place;
    caller = {&library, samples_per_reading};
    bool is_above_library = false;
    for (const mpi::Address address : call_stack()) {
        const Place& place = place_of(address);
        if (is_above_library && !place.is_library) return *(caller.place = &place);
        is_above_library = is_above_library || place.is_library;
    }
    return library;
}

void Profile::sample(int rank, mpi::Address address, double cycles) {
    if (cycles <= 0) return;
    const Place& innermost = place_of(address);
    const Place& place = innermost.is_library ? caller_of(rank, innermost) : innermost;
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
