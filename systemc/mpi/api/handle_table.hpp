#pragma once

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "mpi/api/mpi_error.hpp"

namespace ouro::mpi {

/// The objects of one kind that a rank's handles stand for. Handles count up from the null handle.
template <typename Object>
class HandleTable {
public:
    /// `error` is the class for a handle that stands for nothing.
    HandleTable(int null, int error, std::string_view noun) : null_(null), error_(error), noun_(noun), objects_(1) {}

    int add(std::shared_ptr<Object> object) {
        if (unused_.empty()) {
            unused_.push_back(static_cast<int>(objects_.size()));
            objects_.emplace_back();
        }
        const int index = unused_.back();
        unused_.pop_back();
        objects_[index] = std::move(object);
        return null_ + index;
    }
    /// What has been added so far can never be removed.
    void end_of_predefined() { predefined_ = objects_.size(); }

    std::shared_ptr<Object>& operator[](int handle) {
        require(handle != null_, error_, "the {} is null", noun_);
        const unsigned index = static_cast<unsigned>(handle) - null_;
        require(index < objects_.size() && objects_[index], error_, "{:#x} is no {}, or one that was freed",
                static_cast<unsigned>(handle), noun_);
        return objects_[index];
    }

    /// Makes the handle null.
    void remove(int& handle) {
        auto& object = (*this)[handle];
        require(handle - null_ >= static_cast<int>(predefined_), error_, "a predefined {} cannot be freed", noun_);
        object.reset();
        unused_.push_back(std::exchange(handle, null_) - null_);
    }

private:
    int null_;
    int error_;
    std::string_view noun_;
    std::vector<std::shared_ptr<Object>> objects_;
    std::vector<int> unused_;
    std::size_t predefined_ = 0;
};

}  // namespace ouro::mpi
