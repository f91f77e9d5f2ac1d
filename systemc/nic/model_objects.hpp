#pragma once

#include <systemc>
#include <vector>

namespace ouro {

/// Every object of one type in the SystemC model, however deep in its hierarchy.
template <typename Object>
std::vector<Object*> model_objects() {
    std::vector<Object*> found;
    std::vector<sc_core::sc_object*> unvisited = sc_core::sc_get_top_level_objects();
    while (!unvisited.empty()) {
        sc_core::sc_object* object = unvisited.back();
        unvisited.pop_back();
        if (auto* match = dynamic_cast<Object*>(object)) found.push_back(match);
        const auto& children = object->get_child_objects();
        unvisited.insert(unvisited.end(), children.begin(), children.end());
    }
    return found;
}

}  // namespace ouro
