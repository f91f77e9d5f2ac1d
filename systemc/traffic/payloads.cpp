#include "traffic/payloads.hpp"

#include <algorithm>
#include <cstring>

#include "nic/packet_format.hpp"
#include "traffic/random.hpp"

namespace ouro {

Payloads::Payloads(std::size_t longest, std::uint64_t seed) : pool_(longest + offsets) {
    Random random(seed, ~std::uint64_t{0});
    for (std::size_t filled = 0; filled < pool_.size(); filled += sizeof(std::uint64_t)) {
        const auto word = random.bits();
        std::memcpy(&pool_[filled], &word, std::min(sizeof(word), pool_.size() - filled));
    }
}

std::uint64_t unicast_flits(std::size_t bytes) {
    return 1 + flits_for(bytes);
}

std::size_t bytes_in(int packet_flits) {
    return static_cast<std::size_t>(packet_flits - 1) * flit_bytes();
}

}  // namespace ouro
