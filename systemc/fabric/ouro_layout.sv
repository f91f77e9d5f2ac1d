// Writes the C++ header fabric/layout.hpp, so that the layout in ouro_pkg is defined nowhere else.
`define FIELD(record, field) \
  begin \
    ouro_pkg::record``_t ones; \
    ones = '0; \
    ones.field = '1; \
    $fdisplay(file, "inline constexpr BitField %s_%s{0x%0x};", `"record`", `"field`", ones); \
  end
`define CONSTANT(name, value) $fdisplay(file, "inline constexpr int %s = %0d;", `"name`", value);

module ouro_layout #(
    parameter int FlitBits = 32
);
  int file;
  initial begin
    file = $fopen("layout.hpp", "w");
    $fdisplay(file, "// Generated from rtl/router/ouro_pkg.sv.\n#pragma once\n");
    $fdisplay(file, "#include \"fabric/bit_field.hpp\"\n\nnamespace ouro::layout {");
    `CONSTANT(flit_bits, FlitBits)
    `CONSTANT(vcs, ouro_pkg::Vcs)
    `CONSTANT(coordinate_bits, ouro_pkg::CoordinateBits)
    `CONSTANT(side_bits, ouro_pkg::SideBits)
    `CONSTANT(link_bits, ouro_pkg::LinkBits)
    `CONSTANT(local_bits, ouro_pkg::LocalBits)
    `CONSTANT(neighbour_bits, ouro_pkg::NeighbourBits)
    `CONSTANT(probe_bits, ouro_pkg::ProbeBits)
    `CONSTANT(port_probe_bits, ouro_pkg::PortProbeBits)
    `CONSTANT(state_empty, ouro_pkg::StateEmpty)
    `CONSTANT(state_moved, ouro_pkg::StateMoved)
    `CONSTANT(state_channel_held, ouro_pkg::StateChannelHeld)
    `CONSTANT(state_no_credit, ouro_pkg::StateNoCredit)
    `CONSTANT(state_receiver, ouro_pkg::StateReceiver)
    `CONSTANT(state_arbitration, ouro_pkg::StateArbitration)
    `FIELD(link, credit)
    `FIELD(link, credit_vc)
    `FIELD(link, valid)
    `FIELD(link, vc)
    `FIELD(link, head)
    `FIELD(link, tail)
    `FIELD(local, valid)
    `FIELD(local, vc)
    `FIELD(local, tail)
    `FIELD(header, relayed)
    `FIELD(header, padded)
    `FIELD(header, source)
    `FIELD(header, destination)
    `FIELD(routing, last)
    `FIELD(routing, window)
    `FIELD(routing, mask)
    `FIELD(relay, slice_axis)
    `FIELD(relay, count)
    `FIELD(relay, number)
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
    `FIELD(probe, vc)
    $fdisplay(file, "}  // namespace ouro::layout");
    $fclose(file);
  end
endmodule
