#pragma once

#include <boost/container/flat_map.hpp>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "mpi/api/mpi_error.hpp"

namespace ouro::mpi {

/// The objects of one kind that a rank's handles stand for. As in MPICH, bits 26 to 29 of a handle tell its kind.
template <typename Object>
class HandleTable {
public:
    /// `error` is the class for a handle that stands for nothing.
    HandleTable(int null, int error, std::string_view noun) : null_(null), error_(error), noun_(noun) {}

    int add(std::shared_ptr<Object> object) {
        if (unused_.empty()) {
            unused_.push_back(objects_.size());
            objects_.emplace_back();
        }
        const std::size_t index = unused_.back();
        unused_.pop_back();
        objects_[index] = std::move(object);
        return static_cast<int>(first_handle() + index);
    }
    /// It can never be removed.
    void predefine(int handle, std::shared_ptr<Object> object) { predefined_.emplace(handle, std::move(object)); }
    [[nodiscard]] bool is_predefined(int handle) const { return predefined_.contains(handle); }

    std::shared_ptr<Object> operator[](int handle) const {
        if (const std::size_t index = index_of(handle); index < objects_.size() && objects_[index])
            return objects_[index];
        const auto found = predefined_.find(handle);
        require(handle != null_, error_, "the {} is null", noun_);
        require(found != predefined_.end(), error_, "{:#x} is no {}, or one that was freed",
                static_cast<unsigned>(handle), noun_);
        return found->second;
    }

    /// Makes the handle null.
    void remove(int& handle) {
        const std::shared_ptr<Object> kept_until_done = (*this)[handle];
        require(!is_predefined(handle), error_, "a predefined {} cannot be freed", noun_);
        const std::size_t index = index_of(std::exchange(handle, null_));
        objects_[index].reset();
        unused_.push_back(index);
    }

private:
    [[nodiscard]] unsigned first_handle() const { return static_cast<unsigned>(null_) | 0xc0000000U; }
    [[nodiscard]] std::size_t index_of(int handle) const { return static_cast<unsigned>(handle) - first_handle(); }

    int null_;
    int error_;
    std::string_view noun_;
    boost::container::flat_map<int, std::shared_ptr<Object>> predefined_;
    std::vector<std::shared_ptr<Object>> objects_;
    std::vector<std::size_t> unused_;
};

}  // namespace ouro::mpi
