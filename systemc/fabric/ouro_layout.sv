// Writes the C++ header fabric/layout.hpp, so that what the RTL's packages say is defined nowhere else.
`define MEMBER(record, name, member) \
  begin \
    record``_t ones; \
    ones = '0; \
    ones.member = '1; \
    $fdisplay(file, "inline constexpr BitField %s_%s{0x%0x};", `"record`", `"name`", ones); \
  end
`define FIELD(record, field) `MEMBER(record, field, field)
`define BY_CLASS(name, of, four_vcs) \
  $fdisplay(file, "inline constexpr std::array %s{%0d, %0d, %0d, %0d};", `"name`", of(class_e'(0), four_vcs), \
            of(class_e'(1), four_vcs), of(class_e'(2), four_vcs), of(class_e'(3), four_vcs));
`define CONSTANT(name, value) $fdisplay(file, "inline constexpr int %s = %0d;", `"name`", value);

// verilator lint_off ENUMVALUE
module ouro_layout
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter int FlitBits = 32
);
  int file;
  initial begin
    file = $fopen("layout.hpp", "w");
    $fdisplay(file, "// Generated from the packages of rtl/router.\n#pragma once\n");
    $fdisplay(file, "#include <array>\n\n#include \"fabric/bit_field.hpp\"\n\nnamespace ouro::layout {");
    `CONSTANT(flit_bits, FlitBits)
    `CONSTANT(max_vcs, MaxVcs)
    `CONSTANT(max_depth, MaxDepth)
    `CONSTANT(max_link_cycles, MaxLinkCycles)
    `CONSTANT(credit_return_cycles, CreditReturnCycles)
    `CONSTANT(tap_ready_cycles, TapReadyCycles)
    `CONSTANT(tick_cycles, TickCycles)
    `CONSTANT(park_ticks, ParkTicks)
    `CONSTANT(burst_flits, BurstFlits)
    `CONSTANT(turn_flits, TurnFlits)
    `CONSTANT(coordinate_bits, $bits(coordinate_t))
    `CONSTANT(side_bits, $bits(side_t))
    `CONSTANT(link_bits, $bits(link_t))
    `CONSTANT(inject_bits, $bits(inject_t))
    `CONSTANT(tap_bits, $bits(tap_t))
    `CONSTANT(neighbour_bits, $bits(neighbour_t))
    `CONSTANT(probe_bits, $bits(probe_t))
    `CONSTANT(port_probe_bits, $bits(port_probe_t))
    `CONSTANT(state_empty, Empty)
    `CONSTANT(state_moved, Moved)
    `CONSTANT(state_channel_held, ChannelHeld)
    `CONSTANT(state_no_credit, NoCredit)
    `CONSTANT(state_receiver, Receiver)
    `CONSTANT(state_arbitration, Arbitration)
    `CONSTANT(classes, Classes)
    `CONSTANT(class_u0, U0)
    `CONSTANT(class_u1, U1)
    `CONSTANT(class_p, P)
    `CONSTANT(class_q, Q)
    `BY_CLASS(vcs_of_six, vcs_of, 1'b0)
    `BY_CLASS(vcs_of_four, vcs_of, 1'b1)
    `BY_CLASS(escapes_of_six, escape_of, 1'b0)
    `BY_CLASS(escapes_of_four, escape_of, 1'b1)
    $fwrite(file, "inline constexpr std::array<std::uint8_t, %0d> flows{", 1 << $bits(node_t));
    for (int node = 0; node < 1 << $bits(node_t); node++) $fwrite(file, "%0d,", flow_of(node_t'(node)));
    $fdisplay(file, "};");
    `MEMBER(link, credit, credit.valid)
    `MEMBER(link, credit_vc, credit.vc)
    `MEMBER(link, valid, flit.valid)
    `MEMBER(link, vc, flit.vc)
    `MEMBER(link, head, flit.head)
    `MEMBER(link, tail, flit.tail)
    `MEMBER(link, multicast, flit.multicast)
    `MEMBER(link, class, flit.vc_class)
    `MEMBER(link, age, flit.age)
    `FIELD(inject, valid)
    `FIELD(inject, multicast)
    `FIELD(inject, in_q)
    `FIELD(inject, tail)
    `FIELD(tap, valid)
    `FIELD(tap, multicast)
    `FIELD(tap, vc)
    `FIELD(tap, tail)
    `FIELD(header, relayed)
    `FIELD(header, padded)
    `FIELD(header, source)
    `FIELD(header, destination)
    `FIELD(routing, flow)
    `FIELD(routing, last)
    `FIELD(routing, window)
    `FIELD(routing, mask)
    `FIELD(relay, slice_axis)
    `FIELD(relay, count)
    `FIELD(relay, tag)
    `FIELD(piece, acknowledger)
    `FIELD(piece, more)
    `FIELD(piece, number)
    `FIELD(grid, is_grid)
    `FIELD(grid, reversed)
    `FIELD(grid, everyone)
    `FIELD(grid, masked)
    `FIELD(place, mesh)
    `FIELD(place, four_vcs)
    `FIELD(place, two_orders)
    `FIELD(place, sides)
    `FIELD(place, coordinates)
    `FIELD(neighbour, linked)
    `FIELD(neighbour, high)
    `FIELD(neighbour, label)
    `FIELD(probe, state)
    `FIELD(probe, head)
    `FIELD(probe, tail)
    `FIELD(probe, deliver)
    `FIELD(probe, forward)
    `FIELD(probe, port)
    `MEMBER(probe, class, vc_class)
    `FIELD(probe, vc)
    $fdisplay(file, "}  // namespace ouro::layout");
    $fclose(file);
  end
endmodule
