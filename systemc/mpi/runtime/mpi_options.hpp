#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mpi/common/records.hpp"
#include "mpi/placement/placement.hpp"

namespace ouro::mpi {

enum class Collectives : std::uint8_t { automatic, multicast, software };
inline constexpr std::array<std::string_view, 3> collectives_names{"auto", "multicast", "software"};

struct MpiOptions {
    std::filesystem::path program;
    std::vector<std::string> arguments;  ///< From `argv[0]`.
    Placement placement;
    std::filesystem::path prefix;  ///< Of the installation, whose lib/ holds the library that ranks load.
    Collectives collectives = Collectives::automatic;
    std::optional<Compute> compute;  ///< By default counted, if all of the program's code counts.
    double cycles_per_block = 2;
    int overhead = 20;  ///< A core's cycles for each message that it sends or receives.
    double clock_mhz = 1000;
    std::size_t eager_limit = 16'384;  ///< A longer message waits for its receiver.
    int stack_mib = 8;
    std::int64_t seed = 1;          ///< Sets the calendar, which programs seed their random numbers from.
    std::optional<int> debug_rank;  ///< The one that a debugger of this process is handed.
    /// What to add to the report of a rank's crash.
    std::function<std::string(int rank)> advice_on_crash;

    [[nodiscard]] double cycles_per_second() const { return clock_mhz * 1e6; }
    /// For copying or combining so many, on a core of speed 1.
    [[nodiscard]] double cycles_for(std::size_t bytes) const {
        return static_cast<double>(bytes) / double{bytes_per_block} * cycles_per_block;
    }
};

}  // namespace ouro::mpi
