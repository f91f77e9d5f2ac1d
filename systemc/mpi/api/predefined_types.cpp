#include "mpi/api/predefined_types.hpp"

#include <complex>
#include <concepts>
#include <cstring>

namespace ouro::mpi {
namespace {

/// A value with its index, as it travels.
template <typename Value>
struct [[gnu::packed]] Located {
    Value value;
    int index;
};

/// Each `combined` gives none for an operation that the type does not have.
template <typename Value>
std::optional<Value> combined(MPI_Op op, std::complex<typename Value::value_type> left, Value right) {
    if (op == MPI_SUM) return left + right;
    return op == MPI_PROD ? std::optional(left * right) : std::nullopt;
}

template <typename Value>
std::optional<Located<Value>> combined(MPI_Op op, Located<Value> left, Located<Value> right) {
    if (op != MPI_MAXLOC && op != MPI_MINLOC) return std::nullopt;
    if (left.value == right.value) return left.index < right.index ? left : right;
    return (left.value > right.value) == (op == MPI_MAXLOC) ? left : right;
}

template <typename Value>
requires std::is_arithmetic_v<Value> std::optional<Value> combined(MPI_Op op, Value left, Value right) {
    // Unsigned, so that overflow wraps.
    using Wide = std::conditional_t<std::integral<Value>, std::uint64_t, Value>;
    const auto wide_left = static_cast<Wide>(left);    // NOLINT(bugprone-signed-char-misuse): a number, not a character
    const auto wide_right = static_cast<Wide>(right);  // NOLINT(bugprone-signed-char-misuse)
    if (op == MPI_SUM) return static_cast<Value>(wide_left + wide_right);
    if (op == MPI_PROD) return static_cast<Value>(wide_left * wide_right);
    if (op == MPI_MAX) return std::max(left, right);
    if (op == MPI_MIN) return std::min(left, right);
    if (op == MPI_LAND) return static_cast<Value>(left != 0 && right != 0);
    if (op == MPI_LOR) return static_cast<Value>(left != 0 || right != 0);
    if (op == MPI_LXOR) return static_cast<Value>((left != 0) != (right != 0));
    if constexpr (std::integral<Value>) {
        if (op == MPI_BAND) return static_cast<Value>(wide_left & wide_right);
        if (op == MPI_BOR) return static_cast<Value>(wide_left | wide_right);
        if (op == MPI_BXOR) return static_cast<Value>(wide_left ^ wide_right);
    }
    return std::nullopt;
}

/// False if the operation is not defined.
template <typename Value>
bool combine_all(MPI_Op op, Bytes left, Bytes right) {
    Value one{};
    Value other{};
    if (!combined(op, one, other)) return false;
    for (std::size_t offset = 0; offset < left.size(); offset += sizeof(Value)) {
        std::memcpy(static_cast<void*>(&one), &left[offset], sizeof one);
        std::memcpy(static_cast<void*>(&other), &right[offset], sizeof other);
        other = *combined(op, one, other);
        std::memcpy(&right[offset], &other, sizeof other);
    }
    return true;
}

struct Predefined {
    MPI_Datatype handle;
    const char* name;
    std::size_t size;  ///< Of a pair's value.
    std::size_t alignment;
    bool (*combine)(MPI_Op, Bytes, Bytes);
    bool has_index;

    [[nodiscard]] Datatype layout() const {
        Datatype type;
        if (handle == MPI_LB) type.fix_lower(0);
        if (handle == MPI_UB) type.fix_upper(0);
        if (size > 0) type.append({handle, size, alignment}, 0, 1);
        if (has_index)
            type.append({handle, sizeof(int), alignof(int)}, static_cast<MPI_Aint>(std::max(size, alignof(int))), 1);
        type.pad();
        return type;
    }
};

#define OURO_VALUE(handle, Value) \
    { handle, #handle, sizeof(Value), alignof(Value), combine_all<Value>, false }
// NOLINTBEGIN(bugprone-macro-parentheses): Value is a type
#define OURO_PAIR(handle, Value) \
    { handle, #handle, sizeof(Value), alignof(Value), combine_all<Located<Value>>, true }
// NOLINTEND(bugprone-macro-parentheses)
constexpr Predefined all_predefined[] = {
    OURO_VALUE(MPI_CHAR, char),
    OURO_VALUE(MPI_SIGNED_CHAR, signed char),
    OURO_VALUE(MPI_UNSIGNED_CHAR, unsigned char),
    OURO_VALUE(MPI_BYTE, unsigned char),
    {MPI_PACKED, "MPI_PACKED", 1, 1},
    {MPI_WCHAR, "MPI_WCHAR", sizeof(wchar_t), alignof(wchar_t)},
    OURO_VALUE(MPI_SHORT, short),
    OURO_VALUE(MPI_UNSIGNED_SHORT, unsigned short),
    OURO_VALUE(MPI_INT, int),
    OURO_VALUE(MPI_UNSIGNED, unsigned),
    OURO_VALUE(MPI_LONG, long),
    OURO_VALUE(MPI_UNSIGNED_LONG, unsigned long),
    OURO_VALUE(MPI_LONG_LONG, std::int64_t),
    OURO_VALUE(MPI_UNSIGNED_LONG_LONG, std::uint64_t),
    OURO_VALUE(MPI_FLOAT, float),
    OURO_VALUE(MPI_DOUBLE, double),
    OURO_VALUE(MPI_LONG_DOUBLE, long double),
    OURO_VALUE(MPI_INT8_T, std::int8_t),
    OURO_VALUE(MPI_INT16_T, std::int16_t),
    OURO_VALUE(MPI_INT32_T, std::int32_t),
    OURO_VALUE(MPI_INT64_T, std::int64_t),
    OURO_VALUE(MPI_UINT8_T, std::uint8_t),
    OURO_VALUE(MPI_UINT16_T, std::uint16_t),
    OURO_VALUE(MPI_UINT32_T, std::uint32_t),
    OURO_VALUE(MPI_UINT64_T, std::uint64_t),
    OURO_VALUE(MPI_C_BOOL, unsigned char),
    OURO_VALUE(MPI_C_FLOAT_COMPLEX, std::complex<float>),
    OURO_VALUE(MPI_C_DOUBLE_COMPLEX, std::complex<double>),
    OURO_VALUE(MPI_C_LONG_DOUBLE_COMPLEX, std::complex<long double>),
    OURO_VALUE(MPI_AINT, MPI_Aint),
    OURO_VALUE(MPI_OFFSET, std::int64_t),
    OURO_VALUE(MPI_COUNT, std::int64_t),
    OURO_PAIR(MPI_FLOAT_INT, float),
    OURO_PAIR(MPI_DOUBLE_INT, double),
    OURO_PAIR(MPI_LONG_INT, long),
    OURO_PAIR(MPI_2INT, int),
    OURO_PAIR(MPI_SHORT_INT, short),
    OURO_PAIR(MPI_LONG_DOUBLE_INT, long double),
    {MPI_LB, "MPI_LB"},
    {MPI_UB, "MPI_UB"},
};
#undef OURO_VALUE
#undef OURO_PAIR

static_assert(std::ranges::all_of(all_predefined, [](const Predefined& type) {
    return type.handle == MPI_CHAR + (&type - all_predefined);
}));

}  // namespace

const std::vector<std::shared_ptr<const Type>>& predefined_types() {
    static const auto types = [] {
        std::vector<std::shared_ptr<const Type>> made;
        for (const Predefined& type : all_predefined) {
            made.push_back(std::make_shared<Type>(Type{std::make_shared<Datatype>(type.layout()), true, type.name}));
        }
        return made;
    }();
    return types;
}

std::function<void(Bytes, Bytes)> predefined_operation(MPI_Op op, MPI_Datatype type) {
    const auto combine = all_predefined[type - MPI_CHAR].combine;
    if (combine == nullptr || !combine(op, {}, {})) return {};
    return [combine, op](Bytes left, Bytes right) { combine(op, left, right); };
}

}  // namespace ouro::mpi
