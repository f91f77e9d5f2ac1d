#pragma once

#include "bench/station.hpp"
#include "bench/stimulus.hpp"

namespace ouro::tb {

/// Plays the far ends of a lone router's links: it sends whatever could come that way, and returns credits late.
class Neighbours {
public:
    Neighbours(const Setting& setting, Stimulus& stimulus, Station& station);

    /// Takes what the router has sent, and sets what arrives next.
    void exchange(bool starts_packets);
    [[nodiscard]] bool is_done() const;

private:
    struct FarVc {
        Crossing next;  ///< Without a packet between two.
        int credits;
        int owed_credits = 0;
    };

    [[nodiscard]] bool is_free(const FarVc& far) const;
    std::uint64_t return_credit(int port);
    void start_packet(int port);
    void send(int port, std::uint64_t credit);

    Setting setting_;
    Stimulus& stimulus_;
    Station& station_;
    ByPort<std::array<FarVc, max_vcs>> far_;
    Stalls stalls_;
    std::uint64_t stalled_ = 0;  ///< A bit for each VC that returns no credits for now.
};

}  // namespace ouro::tb
