#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "support/cycle.hpp"

namespace ouro::diagnosis {

/// The rows of a picture: a rank each, or several where there are too many.
class RankRows {
public:
    explicit RankRows(int count) : ranks(count), ranks_per_row((count + most_rows - 1) / most_rows) {}

    [[nodiscard]] int row_of(int rank) const { return rank / ranks_per_row; }
    [[nodiscard]] int rows() const { return row_of(ranks - 1) + 1; }

    static constexpr int most_rows = 128;
    int ranks;
    int ranks_per_row;
};

/// Waiting happens in calls, and counts as both.
enum class Activity : std::uint8_t { computing, in_call, waiting };

/// What ranks did when, in a fixed number of bins. They merge in pairs whenever the run outgrows them.
class Timeline : public RankRows {
public:
    static constexpr std::size_t bins = 256;
    using Bin = std::array<Cycle, 3>;  ///< By activity.

    explicit Timeline(int count) : RankRows(count), rows_(rows()) {}

    void add(int rank, Activity activity, Cycle from, Cycle until);

    [[nodiscard]] const Bin& at(int row, std::size_t bin) const { return rows_[row][bin]; }
    [[nodiscard]] Cycle bin_cycles() const { return bin_cycles_; }
    [[nodiscard]] Cycle end() const { return end_; }

private:
    void merge_pairs();

    std::vector<std::array<Bin, bins>> rows_;
    Cycle bin_cycles_ = 1;
    Cycle end_ = 0;
};

class TrafficMatrix : public RankRows {
public:
    explicit TrafficMatrix(int count) : RankRows(count), bytes_(rows() * rows()) {}

    void add(int source, int destination, std::uint64_t bytes) {
        bytes_[row_of(source) * rows() + row_of(destination)] += bytes;
    }
    /// A row for each sender.
    [[nodiscard]] const std::vector<std::uint64_t>& bytes() const { return bytes_; }

private:
    std::vector<std::uint64_t> bytes_;
};

}  // namespace ouro::diagnosis
