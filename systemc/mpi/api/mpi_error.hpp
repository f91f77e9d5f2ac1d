#pragma once

#include <fmt/format.h>
#include <mpi.h>

#include <optional>
#include <stdexcept>
#include <utility>

namespace ouro::mpi {

/// Goes to the communicator's error handler.
class MpiError : public std::runtime_error {
public:
    MpiError(int error_class, const std::string& what) : runtime_error(what), code(error_class) {}

    int code;
};

[[noreturn]] void raise_error(int code, fmt::string_view text, fmt::format_args values);

template <typename... Values>
void require(bool condition, int code, fmt::string_view text, const Values&... values) {
    if (!condition) raise_error(code, text, fmt::make_format_args(values...));
}

/// What a pointer among a call's arguments points to. Throws if it is null.
template <typename Value>
Value& given(Value* pointer) {
    require(pointer != nullptr, MPI_ERR_ARG, "a pointer among its arguments is null");
    return *pointer;
}

/// Throws unless it is 0 or more.
inline std::size_t checked_count(MPI_Count count) {
    require(count >= 0, MPI_ERR_COUNT, "a count of {} is negative", count);
    return count;
}

/// MPI_UNDEFINED for none, or for more than the type holds.
template <typename Integer>
Integer or_undefined(std::optional<std::size_t> count) {
    return count && std::in_range<Integer>(*count) ? static_cast<Integer>(*count) : MPI_UNDEFINED;
}

/// "MPI_ERR_RANK".
std::string_view error_name(int code);

}  // namespace ouro::mpi
