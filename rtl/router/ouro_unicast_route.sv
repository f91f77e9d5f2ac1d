// The next hop of a unicast, on a shortest path. The routers, the NIC and the deadlock check all ask this module.
//
// A packet finishes the axis that it is on, and then takes the lowest one that is left. With two orders, half of the
// pairs of nodes start with the last axis. That axis is then passed either before or after the others, so one of the
// two passes borrows the worms' classes: whichever keeps the classes' ranks rising along every path.
module ouro_unicast_route
  import ouro_pkg::*;
#(
    parameter int Dimensions = 2
) (
    input  logic         valid_i,
    input  place_t       place_i,
    input  coordinates_t destination_i,
    input  logic         injected_i,     // this is its source, so the next two mean nothing
    input  port_t        from_port_i,
    input  class_e       from_class_i,
    output logic         forward_o,      // low at the destination
    output port_t        port_o,
    output class_e       class_o
);
  typedef logic [1:0] axis_t;
  typedef struct packed {
    logic down;
    logic wrap_ahead;  // beyond the next link
  } way_t;

  // `target` is only ever compared, so constant straps leave one LUT for each bit.
  function automatic way_t along_ring(input side_t side, input side_t here, input side_t target);
    // Exactly halfway round, even coordinates go up and odd ones down, which loads both directions alike.
    side_t up_to = here + ((side - side_t'(here[0])) >> 1);
    logic down = target > here ? target > up_to : up_to < side || target > up_to - side;
    logic wraps = down == (target > here);
    logic wraps_now = down ? here == '0 : here == side - 1'b1;
    if (place_i.mesh) {down, wraps} = {target < here, 1'b0};
    return '{down: down, wrap_ahead: wraps && !wraps_now};
  endfunction

  logic [MaxDimensions-1:0] unfinished;
  axis_t last_axis, first_axis, axis;
  logic two_orders, borrows;
  way_t way;

  always_comb begin
    {forward_o, port_o} = '0;
    class_o = from_class_i;
    {unfinished, last_axis, first_axis, axis, two_orders, borrows, way} = '0;
    if (valid_i) begin
      for (int a = 0; a < Dimensions; a++) unfinished[a] = destination_i[a] != place_i.coordinates[a];
      forward_o = unfinished != '0;
    end
    if (forward_o) begin
      last_axis = Dimensions == 3 && place_i.sides[2] != 1 ? 2 : 1;
      // Along a torus's odd last side the worms' labels run another way, and sharing their classes closes cycles.
      two_orders = Dimensions > 1 && place_i.two_orders && (place_i.mesh || !place_i.sides[last_axis][0]);

      if (!injected_i) first_axis = axis_t'(from_port_i >> 1);
      // Routers never ask for a packet's source; NICs and endpoints do.
      // verilator coverage_off
      else if (two_orders && destination_i[0][0] != place_i.coordinates[0][0]) first_axis = last_axis;
      // verilator coverage_on
      for (int a = Dimensions - 1; a >= 0; a--) if (unfinished[a]) axis = axis_t'(a);
      if (unfinished[first_axis]) axis = first_axis;

      for (int a = 0; a < Dimensions; a++) begin
        if (axis == axis_t'(a)) begin
          way = along_ring(place_i.sides[a], side_t'(place_i.coordinates[a]), side_t'(destination_i[a]));
        end
      end

      if (two_orders && axis == last_axis) begin
        if (place_i.four_vcs) borrows = unfinished != MaxDimensions'(1) << last_axis;
        else borrows = !injected_i && (first_axis != axis || from_class_i == P || from_class_i == Q);
      end
      port_o = {axis, way.down};
      if (borrows) class_o = way.wrap_ahead ? P : Q;
      else class_o = way.wrap_ahead ? U0 : U1;
    end
  end
endmodule
