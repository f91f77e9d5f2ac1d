// Packing in the standard's portable form: big-endian, with sizes that it fixes.
#include <cstring>

#include "mpi/api/call.hpp"
#include "mpi/api/predefined_types.hpp"

namespace ouro::mpi {
namespace {

/// One number, or one half of a complex one.
struct Scalar {
    MPI_Datatype kind;
    std::size_t size;

    [[nodiscard]] bool is_long() const {
        return size == sizeof(long) && (kind == MPI_LONG || kind == MPI_UNSIGNED_LONG || kind == MPI_LONG_INT);
    }
    [[nodiscard]] bool is_long_double() const {
        return size == sizeof(long double) && kind != MPI_REAL16 && kind != MPI_COMPLEX32;
    }
    [[nodiscard]] std::size_t external_size() const { return is_long() ? 4 : kind == MPI_WCHAR ? 2 : size; }
};

template <typename Visit>
void for_each_scalar(const Datatype& layout, std::size_t count, Visit visit) {
    static constexpr std::array complex_kinds{
        MPI_C_COMPLEX,         MPI_C_DOUBLE_COMPLEX,   MPI_C_LONG_DOUBLE_COMPLEX,
        MPI_CXX_FLOAT_COMPLEX, MPI_CXX_DOUBLE_COMPLEX, MPI_CXX_LONG_DOUBLE_COMPLEX,
        MPI_COMPLEX,           MPI_DOUBLE_COMPLEX,     MPI_COMPLEX8,
        MPI_COMPLEX16,         MPI_COMPLEX32};
    for (std::size_t item = 0; item < count; ++item) {
        for (const Datatype::Values& values : layout.values()) {
            const std::size_t halves = 1 + std::ranges::count(complex_kinds, values.kind);
            for (std::size_t index = 0; index < values.count * halves; ++index)
                visit(Scalar{values.kind, values.size / halves});
        }
    }
}

template <typename From, typename To>
void convert(Bytes bytes) {
    From from;
    std::memcpy(&from, bytes.data(), sizeof from);
    const auto to = static_cast<To>(from);
    std::memcpy(bytes.data(), &to, sizeof to);
}

std::size_t external_size(Session& session, const char* form, int count, MPI_Datatype type) {
    require(&given(form) == std::string_view("external32"), MPI_ERR_UNSUPPORTED_DATAREP,
            "the only external form is external32");
    std::size_t size = 0;
    for_each_scalar(session.layout(type), 1, [&](const Scalar& scalar) { size += scalar.external_size(); });
    return size * checked_count(count);
}

/// The next `bytes` of a packed buffer. Moves `position` past them.
std::byte* external_part(Session& session, const void* packed, MPI_Aint size, MPI_Aint& position, std::size_t bytes) {
    require(position >= 0 && position <= size && bytes <= checked_count(size - position), MPI_ERR_TRUNCATE,
            "{} bytes from position {} do not fit a buffer of {}", bytes, position, size);
    session.rank.work_on(bytes);
    return static_cast<std::byte*>(const_cast<void*>(packed)) +
           std::exchange(position, position + static_cast<MPI_Aint>(bytes));
}

}  // namespace

extern "C" {

int MPI_Pack_external_size(const char* form, int count, MPI_Datatype type, MPI_Aint* size) {
    return local_call(
        [&](Session& session) { given(size) = static_cast<MPI_Aint>(external_size(session, form, count, type)); });
}

int MPI_Pack_external(const char* form, const void* in, int count, MPI_Datatype type, void* out, MPI_Aint size,
                      MPI_Aint* position) {
    return timed_call([&](Session& session) {
        const Buffer items = session.buffer(in, count, type);
        std::byte* next = external_part(session, out, size, given(position), external_size(session, form, count, type));
        std::size_t done = 0;
        for_each_scalar(session.layout(type), count, [&](const Scalar& scalar) {
            std::array<std::byte, 16> value{};
            items.read(std::exchange(done, done + scalar.size), Bytes(value).first(scalar.size));
            if (scalar.is_long_double()) convert<long double, Quadruple>(value);
            next = std::ranges::reverse_copy(Bytes(value).first(scalar.external_size()), next).out;
        });
    });
}

int MPI_Unpack_external(const char* form, const void* in, MPI_Aint size, MPI_Aint* position, void* out, int count,
                        MPI_Datatype type) {
    return timed_call([&](Session& session) {
        const Buffer items = session.buffer(out, count, type);
        std::byte* next = external_part(session, in, size, given(position), external_size(session, form, count, type));
        std::size_t done = 0;
        for_each_scalar(session.layout(type), count, [&](const Scalar& scalar) {
            std::array<std::byte, 16> value{};
            std::ranges::reverse_copy(Bytes(next, scalar.external_size()), value.begin());
            next += scalar.external_size();
            if (scalar.is_long_double()) convert<Quadruple, long double>(value);
            if (scalar.is_long() && scalar.kind != MPI_UNSIGNED_LONG) convert<std::int32_t, long>(value);
            items.write(std::exchange(done, done + scalar.size), Bytes(value).first(scalar.size));
        });
    });
}
}

}  // namespace ouro::mpi
