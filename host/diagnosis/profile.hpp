#pragma once

#include <boost/container/flat_map.hpp>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "diagnosis/code_map.hpp"
#include "diagnosis/moment.hpp"
#include "mpi/runtime/mpi_options.hpp"

namespace ouro::diagnosis {

/// Shares each rank's computing out among functions, by the samples taken while it ran.
class Profile {
public:
    struct Function {
        std::string name;
        std::vector<double> cycles;                         ///< By rank.
        std::map<std::string, std::vector<float>> samples;  ///< By site and rank.

        /// Where `rank` does most beyond what the others do.
        [[nodiscard]] std::string hot_site(int rank) const;
    };

    Profile(const mpi::MpiOptions& options, const std::shared_ptr<const mpi::Symbols>& symbols);

    void sample(int rank, std::span<const mpi::Address> stack, double cycles);
    /// The rank has computed for `cycles` since its call at `after`. Its clock gains `elapsed`, which includes the
    /// turns of the other ranks of its core.
    void spend(int rank, mpi::Address after, double cycles, double elapsed, Moment& clock);
    /// What was sampled since the last `spend` was not work.
    void discard(int rank) { ranks_[rank].fresh.clear(); }
    void sleep(int rank, mpi::Address site, double cycles, Moment& clock);

    [[nodiscard]] const std::vector<Function>& functions() const { return functions_; }
    /// Of all computing and sleeping, by rank.
    [[nodiscard]] const std::vector<double>& cycles() const { return cycles_; }

private:
    struct Mix {
        boost::container::flat_map<std::size_t, double> weights;  ///< By function.
        double total = 0;

        void add(std::size_t function, double weight) {
            weights[function] += weight;
            total += weight;
        }
        void clear() {
            weights.clear();
            total = 0;
        }
    };

    struct RankSamples {
        Mix fresh;
        std::unordered_map<mpi::Address, Mix> usual;  ///< By the call that the stretch follows.
        double least_weight = static_cast<double>(last_cycle);
    };

    struct Place {
        std::size_t function;
        float* samples;
        bool is_library;
    };

    const Place& place_of(mpi::Address address);
    const Place& caller_of(int rank, std::span<const mpi::Address> stack);

    CodeMap code_;
    std::vector<RankSamples> ranks_;
    std::vector<double> cycles_;
    std::vector<Function> functions_;
    std::map<std::pair<std::string, std::string>, std::size_t> numbers_;  ///< By name and file.
    std::unordered_map<mpi::Address, Place> places_;
    std::map<std::pair<int, std::size_t>, const Place*> callers_;  ///< By rank and library function.
};

}  // namespace ouro::diagnosis
