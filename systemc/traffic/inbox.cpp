#include "traffic/inbox.hpp"

#include <algorithm>
#include <utility>

namespace ouro {

Inbox::Inbox(const sc_core::sc_module_name& name, Nic& nic, std::function<void(std::uint64_t)> arrived)
    : sc_module(name), nic_(nic), arrived_(std::move(arrived)) {
    SC_METHOD(receive);
    sensitive << nic.received_event();
    dont_initialize();
}

void Inbox::expect(Node source, std::span<const std::byte> bytes, std::uint64_t tag) {
    expected_.emplace(source, Expected{bytes, tag});
}

void Inbox::receive() {
    while (const auto delivery = nic_.receive()) {
        const auto [first, last] = expected_.equal_range(delivery->source);
        const auto found = std::find_if(
            first, last, [&](const auto& entry) { return std::ranges::equal(entry.second.bytes, delivery->bytes); });
        // A wrong delivery is for the network's own check to report.
        if (found != last) arrived_(expected_.extract(found).mapped().tag);
    }
}

}  // namespace ouro
