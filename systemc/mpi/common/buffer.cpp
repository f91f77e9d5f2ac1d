#include "mpi/common/buffer.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace ouro::mpi {

Buffer::Buffer(const void* base, std::size_t count, std::shared_ptr<const Datatype> type)
    : base_(static_cast<std::byte*>(const_cast<void*>(base))), size_(count * type->size()) {
    if (type->is_contiguous(count)) {
        base_ += type->true_lower();
    } else if (size_ > 0) {
        scattered_ = std::move(type);
    }
}

Buffer Buffer::allocate(std::size_t size) {
    std::shared_ptr<std::byte[]> memory(new std::byte[size]);
    Buffer buffer(Bytes(memory.get(), size));
    buffer.owned_ = std::move(memory);
    return buffer;
}

template <typename Visit>
void Buffer::for_each_piece(std::size_t position, std::size_t length, Visit visit) const {
    if (position >= size_ || length == 0) return;
    length = std::min(length, size_ - position);
    if (is_contiguous()) return visit(base_ + position, 0, length);

    const auto& runs = scattered_->runs();
    std::byte* item = base_ + static_cast<std::ptrdiff_t>(position / scattered_->size()) * scattered_->extent();
    position %= scattered_->size();
    auto run = std::ranges::upper_bound(runs, position, {}, &Datatype::Run::packed_end);
    std::size_t skipped = position - (run->packed_end - run->length);
    for (std::size_t done = 0; done < length; skipped = 0) {
        const std::size_t piece = std::min(run->length - skipped, length - done);
        visit(item + run->offset + skipped, done, piece);
        done += piece;
        if (++run != runs.end()) continue;
        run = runs.begin();
        item += scattered_->extent();
    }
}

void Buffer::read(std::size_t position, Bytes into) const {
    for_each_piece(position, into.size(), [&](const std::byte* piece, std::size_t done, std::size_t length) {
        std::memmove(&into[done], piece, length);
    });
}

void Buffer::write(std::size_t position, std::span<const std::byte> from) const {
    for_each_piece(position, from.size(), [&](std::byte* piece, std::size_t done, std::size_t length) {
        std::memmove(piece, &from[done], length);
    });
}

void Buffer::copy_from(const Buffer& other) const {
    if (other.is_contiguous()) return write(0, other.bytes());
    std::array<std::byte, 4096> chunk;
    for (std::size_t done = 0; done < other.size(); done += chunk.size()) {
        const Bytes piece = Bytes(chunk).first(std::min(chunk.size(), other.size() - done));
        other.read(done, piece);
        write(done, piece);
    }
}

}  // namespace ouro::mpi
