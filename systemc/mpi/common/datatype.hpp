#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace ouro::mpi {

/// Where the bytes of one item lie, in the order that they travel.
class Datatype {
public:
    struct Run {
        std::ptrdiff_t offset;
        std::size_t length;
        std::size_t packed_end;  ///< The lengths up to and including this one.
    };

    /// Holds nothing.
    Datatype() = default;
    /// One value. `kind` is the caller's name for it.
    Datatype(int kind, std::size_t size, std::size_t alignment);

    /// Adds `count` items of `part`, an extent apart, from `offset`.
    void append(const Datatype& part, std::ptrdiff_t offset, std::size_t count);
    /// Fixed bounds stay with the type in all that is made of it, whatever the data's.
    void fix_lower(std::ptrdiff_t bound) { fixed_lower_ = bound; }
    void fix_upper(std::ptrdiff_t bound) { fixed_upper_ = bound; }
    /// Rounds the extent up as a C compiler does for a struct.
    void pad();
    void set_kind(int kind) { kind_ = kind; }

    [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }
    [[nodiscard]] std::size_t size() const { return runs_.empty() ? 0 : runs_.back().packed_end; }
    [[nodiscard]] std::ptrdiff_t lower() const { return fixed_lower_.value_or(lower_); }
    [[nodiscard]] std::ptrdiff_t extent() const { return fixed_upper_.value_or(upper_) - lower(); }
    [[nodiscard]] std::ptrdiff_t true_lower() const { return true_lower_; }
    [[nodiscard]] std::ptrdiff_t true_extent() const { return true_upper_ - true_lower_; }
    /// True if `count` items make one run.
    [[nodiscard]] bool is_contiguous(std::size_t count) const {
        return runs_.size() == 1 && (count == 1 || extent() == static_cast<std::ptrdiff_t>(size()));
    }
    /// None unless all its values are of one kind.
    [[nodiscard]] std::optional<int> kind() const { return kind_; }

    /// None if the bytes end inside a value.
    [[nodiscard]] std::optional<std::size_t> values_in(std::size_t bytes) const;
    [[nodiscard]] std::size_t bytes_of(std::size_t values) const;

private:
    struct Values {
        std::size_t size;
        std::size_t count;
    };

    void add_run(std::ptrdiff_t offset, std::size_t length);
    void add_values(Values values);
    void widen_bounds(const Datatype& part, std::ptrdiff_t first, std::ptrdiff_t last);

    std::vector<Run> runs_;
    std::vector<Values> values_;
    std::size_t value_count_ = 0;
    std::optional<int> kind_;
    std::size_t alignment_ = 1;
    std::ptrdiff_t lower_ = 0;
    std::ptrdiff_t upper_ = 0;
    std::ptrdiff_t true_lower_ = 0;
    std::ptrdiff_t true_upper_ = 0;
    std::optional<std::ptrdiff_t> fixed_lower_;
    std::optional<std::ptrdiff_t> fixed_upper_;
};

}  // namespace ouro::mpi
