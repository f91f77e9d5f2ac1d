// The sides of a grid for so many ranks.
#include <cmath>
#include <set>

#include "mpi/api/call.hpp"

namespace ouro::mpi {
namespace {

/// Looks for the falling factors of a product whose largest and smallest lie closest together, and among those for the
/// ones with the greatest smallest, as MPICH does.
class EvenestFactors {
public:
    EvenestFactors(int product, std::size_t count) : count_(count) {
        for (int divisor = 1; divisor <= product / divisor; ++divisor) {
            if (product % divisor == 0) divisors_.insert({divisor, product / divisor});
        }
        extend(product, product);
    }

    std::optional<std::vector<int>> best;

private:
    void extend(int product, int most) {
        if (product == 1) return consider();
        const auto left = static_cast<double>(count_ - factors_.size());
        for (auto factor = divisors_.upper_bound(1); factor != divisors_.end() && *factor <= most; ++factor) {
            if (product % *factor != 0 || std::pow(*factor, left) < product) continue;
            factors_.push_back(*factor);
            extend(product / *factor, *factor);
            factors_.pop_back();
        }
    }

    void consider() {
        std::vector<int> factors = factors_;
        factors.resize(count_, 1);
        const auto unevenness = [](const std::vector<int>& all) {
            return std::pair(all.front() - all.back(), -all.back());
        };
        if (!best || unevenness(factors) < unevenness(*best)) best = std::move(factors);
    }

    std::size_t count_;
    std::set<int> divisors_;
    std::vector<int> factors_;
};

}  // namespace

extern "C" int MPI_Dims_create(int ranks, int dimensions, int sides[]) {
    return local_call([&](Session& /*session*/) {
        require(dimensions >= 0 && ranks > 0, MPI_ERR_DIMS, "there is no grid of {} ranks in {} dimensions", ranks,
                dimensions);
        const std::span all(sides, dimensions);
        int left = ranks;
        for (const int side : all) {
            require(side == 0 || (side > 0 && left % side == 0), MPI_ERR_DIMS, "the given sides do not divide {} ranks",
                    ranks);
            left /= std::max(side, 1);
        }
        const auto factors = EvenestFactors(left, std::ranges::count(all, 0)).best;
        require(factors.has_value(), MPI_ERR_DIMS, "the given sides do not make {} ranks", ranks);
        for (const int factor : *factors) *std::ranges::find(all, 0) = factor;
    });
}

}  // namespace ouro::mpi
