#include "mpi/common/datatype.hpp"

#include <algorithm>

namespace ouro::mpi {

Datatype::Datatype(int kind, std::size_t size, std::size_t alignment)
    : kind_(kind), alignment_(alignment), upper_(static_cast<std::ptrdiff_t>(size)), true_upper_(upper_) {
    add_run(0, size);
    add_values({size, 1});
}

void Datatype::append(const Datatype& part, std::ptrdiff_t offset, std::size_t count) {
    if (count == 0) return;
    const std::ptrdiff_t last = offset + static_cast<std::ptrdiff_t>(count - 1) * part.extent();
    widen_bounds(part, std::min(offset, last), std::max(offset, last));
    if (part.size() == 0) return;
    kind_ = size() == 0 || kind_ == part.kind_ ? part.kind_ : std::nullopt;
    alignment_ = std::max(alignment_, part.alignment_);

    if (part.is_contiguous(count)) {
        add_run(offset + part.true_lower_, count * part.size());
    } else {
        for (std::size_t item = 0; item < count; ++item, offset += part.extent()) {
            for (const Run& run : part.runs_) add_run(offset + run.offset, run.length);
        }
    }
    if (part.values_.size() == 1) return add_values({part.values_.front().size, count * part.value_count_});
    for (std::size_t item = 0; item < count; ++item) {
        for (const Values& values : part.values_) add_values(values);
    }
}

void Datatype::widen_bounds(const Datatype& part, std::ptrdiff_t first, std::ptrdiff_t last) {
    if (part.fixed_lower_) fixed_lower_ = std::min(fixed_lower_.value_or(PTRDIFF_MAX), first + *part.fixed_lower_);
    if (part.fixed_upper_) fixed_upper_ = std::max(fixed_upper_.value_or(PTRDIFF_MIN), last + *part.fixed_upper_);
    if (part.size() == 0) return;
    if (size() == 0) {
        lower_ = true_lower_ = PTRDIFF_MAX;
        upper_ = true_upper_ = PTRDIFF_MIN;
    }
    lower_ = std::min(lower_, first + part.lower_);
    upper_ = std::max(upper_, last + part.upper_);
    true_lower_ = std::min(true_lower_, first + part.true_lower_);
    true_upper_ = std::max(true_upper_, last + part.true_upper_);
}

void Datatype::pad() {
    const auto alignment = static_cast<std::ptrdiff_t>(alignment_);
    upper_ = lower() + (upper_ - lower() + alignment - 1) / alignment * alignment;
}

void Datatype::add_run(std::ptrdiff_t offset, std::size_t length) {
    if (runs_.empty() || runs_.back().offset + static_cast<std::ptrdiff_t>(runs_.back().length) != offset) {
        runs_.push_back({offset, 0, size()});
    }
    runs_.back().length += length;
    runs_.back().packed_end += length;
}

void Datatype::add_values(Values values) {
    if (values_.empty() || values_.back().size != values.size) values_.push_back({values.size, 0});
    values_.back().count += values.count;
    value_count_ += values.count;
}

std::optional<std::size_t> Datatype::values_in(std::size_t bytes) const {
    if (size() == 0) return 0;
    std::size_t found = bytes / size() * value_count_;
    bytes %= size();
    for (const Values& values : values_) {
        const std::size_t count = std::min(values.count, bytes / values.size);
        found += count;
        bytes -= count * values.size;
        if (count < values.count) break;
    }
    return bytes == 0 ? std::optional(found) : std::nullopt;
}

std::size_t Datatype::bytes_of(std::size_t values) const {
    if (size() == 0) return 0;
    std::size_t bytes = values / value_count_ * size();
    values %= value_count_;
    for (const Values& some : values_) {
        const std::size_t count = std::min(some.count, values);
        bytes += count * some.size;
        values -= count;
    }
    return bytes;
}

}  // namespace ouro::mpi
