#pragma once

#include <algorithm>
#include <boost/circular_buffer.hpp>
#include <utility>

namespace ouro {

/// A queue that, unlike std::deque, takes no memory until used and allocates nothing once grown.
template <typename T>
class Fifo : private boost::circular_buffer<T> {
    using Ring = boost::circular_buffer<T>;

public:
    using Ring::empty;
    using Ring::front;
    using Ring::pop_front;
    using Ring::size;
    using Ring::operator[];

    T& push_back(T&& value) {
        if (Ring::full()) Ring::set_capacity(std::max<std::size_t>(2, 2 * size()));
        Ring::push_back(std::move(value));
        return Ring::back();
    }
};

}  // namespace ouro
