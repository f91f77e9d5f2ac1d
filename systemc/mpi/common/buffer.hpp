#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "mpi/common/datatype.hpp"

namespace ouro::mpi {

using Bytes = std::span<std::byte>;

/// Memory that a message is read from or written to, seen as the sequence of bytes that travels.
class Buffer {
public:
    Buffer() = default;
    Buffer(Bytes bytes) : base_(bytes.data()), size_(bytes.size()) {}
    Buffer(const void* base, std::size_t count, std::shared_ptr<const Datatype> type);
    /// Owns its bytes, along with its copies. They take no memory until they are written.
    static Buffer allocate(std::size_t size);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool is_contiguous() const { return scattered_ == nullptr; }
    /// Needs `is_contiguous`.
    [[nodiscard]] Bytes bytes() const { return {base_, size_}; }
    [[nodiscard]] bool is_same_as(const Buffer& other) const {
        return base_ == other.base_ && scattered_ == other.scattered_;
    }

    /// Both leave out what lies past the end.
    void read(std::size_t position, Bytes into) const;
    void write(std::size_t position, std::span<const std::byte> from) const;
    /// As much as fits.
    void copy_from(const Buffer& other) const;

private:
    template <typename Visit>
    void for_each_piece(std::size_t position, std::size_t length, Visit visit) const;

    std::byte* base_ = nullptr;
    std::size_t size_ = 0;
    std::shared_ptr<const Datatype> scattered_;
    std::shared_ptr<std::byte[]> owned_;
};

}  // namespace ouro::mpi
