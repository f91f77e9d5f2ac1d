#pragma once

#include <cstddef>
#include <cstring>
#include <utility>

#include "fabric/straps.hpp"
#include "fabric/wires.hpp"

// Verilator gives a port an integer type or an array of words, by its width. Both lie in memory low bits first.

namespace ouro {

/// Sets a port from the low bytes of `value`.
template <typename Signal, typename Value>
void write_port(Signal& signal, const Value& value) {
    static_assert(sizeof signal <= sizeof value);
    std::memcpy(static_cast<void*>(&signal), &value, sizeof signal);
}

/// Element `index` of a port that is a packed array of `Value`.
template <typename Value, typename Signal>
Value read_port(const Signal& signal, int index) {
    Value value;
    std::memcpy(&value, reinterpret_cast<const std::byte*>(&signal) + index * sizeof value, sizeof value);
    return value;
}

template <typename Model>
void tie_straps(Model& router, const Straps& straps) {
    router.place_i = straps.place;
    router.label_i = straps.label;
    write_port(router.neighbours_i, straps.neighbours);
    router.credits_i = straps.credits;
}

template <typename Model>
inline constexpr int ports_of = sizeof(std::declval<Model>().link_data_i) / sizeof(FlitData);

template <typename Model>
void drive_inputs(Model& router, const LinkWires& links, const LocalWires& local) {
    write_port(router.link_i, links.control);
    write_port(router.link_data_i, links.data);
    write_port(router.inject_i, local.inject);
    write_port(router.inject_data_i, local.inject_data);
    write_port(router.tap_ready_i, local.tap_ready & ((std::uint64_t{1} << ports_of<Model> * max_vcs) - 1));
}

}  // namespace ouro
