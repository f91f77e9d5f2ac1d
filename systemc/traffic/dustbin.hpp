#pragma once

#include <cstdint>
#include <systemc>

#include "traffic/alarm.hpp"

namespace ouro {

/// Now and then, throws away what the NICs have received. That is far cheaper than to wake a core for each delivery.
class Dustbin : public sc_core::sc_module {
public:
    SC_HAS_PROCESS(Dustbin);
    Dustbin(const sc_core::sc_module_name& name, TorusNetwork& network);

    /// So many more copies are on their way.
    void expect(std::uint64_t copies);

private:
    void come_back_later();
    void empty_the_nics();

    TorusNetwork& network_;
    Alarm alarm_;
    std::uint64_t expected_ = 0;
};

}  // namespace ouro
