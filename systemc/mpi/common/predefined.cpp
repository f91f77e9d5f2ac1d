#include "mpi/common/predefined.hpp"

#include <mpi.h>

#include <algorithm>
#include <complex>
#include <concepts>
#include <cstring>

namespace ouro::mpi {
namespace {

template <typename Value>
concept Number = std::is_arithmetic_v<Value> || std::is_same_v<Value, Quadruple>;

/// A value with its index, as it travels.
template <typename Value, typename Index>
struct [[gnu::packed]] Located {
    Value value;
    Index index;
};

/// Each `combined` gives none for an operation that the type does not have.
template <typename Value>
std::optional<Value> combined(MPI_Op op, std::complex<typename Value::value_type> left, Value right) {
    if (op == MPI_SUM) return left + right;
    return op == MPI_PROD ? std::optional(left * right) : std::nullopt;
}

template <typename Value, typename Index>
std::optional<Located<Value, Index>> combined(MPI_Op op, Located<Value, Index> left, Located<Value, Index> right) {
    if (op != MPI_MAXLOC && op != MPI_MINLOC) return std::nullopt;
    if (left.value == right.value) return left.index < right.index ? left : right;
    return (left.value > right.value) == (op == MPI_MAXLOC) ? left : right;
}

template <Number Value>
std::optional<Value> combined(MPI_Op op, Value left, Value right) {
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

template <typename Value>
bool combine_truths(MPI_Op op, Bytes left, Bytes right) {
    return (op == MPI_LAND || op == MPI_LOR || op == MPI_LXOR) && combine_all<Value>(op, left, right);
}

bool combine_bits(MPI_Op op, Bytes left, Bytes right) {
    return (op == MPI_BAND || op == MPI_BOR || op == MPI_BXOR) && combine_all<unsigned char>(op, left, right);
}

struct Predefined {
    MPI_Datatype handle;
    const char* name;
    std::size_t size;  ///< Of a pair's value.
    std::size_t alignment;
    bool (*combine)(MPI_Op, Bytes, Bytes);
    std::size_t index_size;

    [[nodiscard]] Datatype layout() const {
        Datatype type;
        if (handle == MPI_LB) type.fix_lower(0);
        if (handle == MPI_UB) type.fix_upper(0);
        if (size > 0) type.append({handle, size, alignment}, 0, 1);
        if (index_size > 0)
            type.append({handle, index_size, index_size}, static_cast<MPI_Aint>(std::max(size, index_size)), 1);
        type.pad();
        return type;
    }
};

#define OURO_VALUE(handle, Value) \
    { handle, #handle, sizeof(Value), alignof(Value), combine_all<Value> }
// NOLINTBEGIN(bugprone-macro-parentheses): Value is a type
#define OURO_PAIR(handle, Value, Index) \
    { handle, #handle, sizeof(Value), alignof(Value), combine_all<Located<Value, Index>>, sizeof(Index) }
// NOLINTEND(bugprone-macro-parentheses)
constexpr Predefined all_predefined[] = {
    OURO_VALUE(MPI_CHAR, char),
    OURO_VALUE(MPI_SIGNED_CHAR, signed char),
    OURO_VALUE(MPI_UNSIGNED_CHAR, unsigned char),
    {MPI_BYTE, "MPI_BYTE", 1, 1, combine_bits},
    {MPI_PACKED, "MPI_PACKED", 1, 1},
    {MPI_WCHAR, "MPI_WCHAR", sizeof(wchar_t), alignof(wchar_t)},
    OURO_VALUE(MPI_SHORT, short),
    OURO_VALUE(MPI_UNSIGNED_SHORT, unsigned short),
    OURO_VALUE(MPI_INT, int),
    OURO_VALUE(MPI_UNSIGNED, unsigned),
    OURO_VALUE(MPI_LONG, long),
    OURO_VALUE(MPI_UNSIGNED_LONG, unsigned long),
    OURO_VALUE(MPI_LONG_LONG_INT, std::int64_t),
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
    {MPI_C_BOOL, "MPI_C_BOOL", 1, 1, combine_truths<unsigned char>},
    OURO_VALUE(MPI_C_COMPLEX, std::complex<float>),
    OURO_VALUE(MPI_C_DOUBLE_COMPLEX, std::complex<double>),
    OURO_VALUE(MPI_C_LONG_DOUBLE_COMPLEX, std::complex<long double>),
    OURO_VALUE(MPI_AINT, MPI_Aint),
    OURO_VALUE(MPI_OFFSET, std::int64_t),
    OURO_VALUE(MPI_COUNT, std::int64_t),
    OURO_PAIR(MPI_FLOAT_INT, float, int),
    OURO_PAIR(MPI_DOUBLE_INT, double, int),
    OURO_PAIR(MPI_LONG_INT, long, int),
    OURO_PAIR(MPI_2INT, int, int),
    OURO_PAIR(MPI_SHORT_INT, short, int),
    OURO_PAIR(MPI_LONG_DOUBLE_INT, long double, int),
    {MPI_CXX_BOOL, "MPI_CXX_BOOL", 1, 1, combine_truths<unsigned char>},
    {MPI_LOGICAL, "MPI_LOGICAL", sizeof(int), alignof(int), combine_truths<int>},
    OURO_VALUE(MPI_CXX_FLOAT_COMPLEX, std::complex<float>),
    OURO_VALUE(MPI_CXX_DOUBLE_COMPLEX, std::complex<double>),
    OURO_VALUE(MPI_CXX_LONG_DOUBLE_COMPLEX, std::complex<long double>),
    OURO_VALUE(MPI_CHARACTER, char),
    OURO_VALUE(MPI_INTEGER, int),
    OURO_VALUE(MPI_INTEGER1, std::int8_t),
    OURO_VALUE(MPI_INTEGER2, std::int16_t),
    OURO_VALUE(MPI_INTEGER4, std::int32_t),
    OURO_VALUE(MPI_INTEGER8, std::int64_t),
    OURO_VALUE(MPI_REAL, float),
    OURO_VALUE(MPI_REAL4, float),
    OURO_VALUE(MPI_REAL8, double),
    OURO_VALUE(MPI_REAL16, Quadruple),
    OURO_VALUE(MPI_DOUBLE_PRECISION, double),
    OURO_VALUE(MPI_COMPLEX, std::complex<float>),
    OURO_VALUE(MPI_COMPLEX8, std::complex<float>),
    OURO_VALUE(MPI_COMPLEX16, std::complex<double>),
    OURO_VALUE(MPI_COMPLEX32, std::complex<Quadruple>),
    OURO_VALUE(MPI_DOUBLE_COMPLEX, std::complex<double>),
    OURO_PAIR(MPI_2INTEGER, int, int),
    OURO_PAIR(MPI_2REAL, float, float),
    OURO_PAIR(MPI_2DOUBLE_PRECISION, double, double),
    {MPI_LB, "MPI_LB"},
    {MPI_UB, "MPI_UB"},
};
#undef OURO_VALUE
#undef OURO_PAIR

}  // namespace

std::vector<PredefinedType> predefined_types() {
    std::vector<PredefinedType> types;
    for (const Predefined& type : all_predefined) types.push_back({type.handle, type.name, type.layout()});
    return types;
}

std::function<void(Bytes, Bytes)> predefined_operation(MPI_Op op, MPI_Datatype type) {
    const auto* found = std::ranges::find(all_predefined, type, &Predefined::handle);
    const auto combine = found != std::end(all_predefined) ? found->combine : nullptr;
    if (combine == nullptr || !combine(op, {}, {})) return {};
    return [combine, op](Bytes left, Bytes right) { combine(op, left, right); };
}

}  // namespace ouro::mpi
