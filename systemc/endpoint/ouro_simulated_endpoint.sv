// The endpoint of any node of any torus. In reset it takes its straps from the functions that `ouro_torus` uses.
module ouro_simulated_endpoint
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter int FlitBits = 32
) (
    input  logic                              clk_i,
    input  logic                              rst_i,
    input  int                                size_x_i,
    input  int                                size_y_i,
    input  int                                size_z_i,
    input  logic                              mesh_i,
    input  int                                number_i,
    input  logic                              two_orders_i,
    output int                                max_beats_o,
    output int                                multicast_numbers_o,
    input  logic                              send_valid_i,
    output logic                              send_ready_o,
    input  logic [FlitBits-1:0]               send_data_i,
    input  logic [FlitBits/8-1:0]             send_keep_i,
    input  logic                              send_last_i,
    input  logic                              send_multicast_i,
    input  node_t                             send_node_i,
    input  coordinates_t                      send_coordinates_i,
    input  logic [MaxNodes-1:0]               send_set_i,
    output faults_t                           dropped_o,
    output logic                              receive_valid_o,
    output logic [FlitBits-1:0]               receive_data_o,
    output logic [FlitBits/8-1:0]             receive_keep_o,
    output logic                              receive_last_o,
    output node_t                             receive_id_o,
    output logic                              receive_multicast_o,
    output number_t                           receive_number_o,
    output inject_t [MaxPorts-1:0]            inject_o,
    output logic [MaxPorts-1:0][FlitBits-1:0] inject_data_o,
    input  logic [MaxPorts-1:0]               inject_ready_i,
    input  tap_t [MaxPorts-1:0]               tap_i,
    input  logic [MaxPorts-1:0][FlitBits-1:0] tap_data_i,
    output logic [MaxPorts-1:0][MaxVcs-1:0]   tap_ready_o,
    output logic                              idle_o
);
  straps_t straps_q;
  ouro_multipath_pkg::served_t served_q;
  always_ff @(posedge rst_i) begin
    straps_q.node             <= node_t'(number_i);
    straps_q.label            <= node_t'(ouro_torus_pkg::label_of(size_x_i, size_y_i, size_z_i, number_i, mesh_i));
    straps_q.place            <= ouro_torus_pkg::place_of(size_x_i, size_y_i, size_z_i, number_i, mesh_i);
    straps_q.place.two_orders <= two_orders_i;
    straps_q.neighbours       <= ouro_torus_pkg::neighbours_of(size_x_i, size_y_i, size_z_i, number_i, mesh_i);
    served_q                  <= ouro_multipath_pkg::served_of(size_x_i, size_y_i, size_z_i, number_i, mesh_i);
  end
  assign max_beats_o         = DefaultMaxBeats;
  assign multicast_numbers_o = 1 << $bits(number_t);

  // With four VCs the taps use the lower four rings, cycle for cycle as an endpoint that has no others.
  ouro_endpoint #(
      .Dimensions(MaxDimensions),
      .FlitBits  (FlitBits),
      .Vcs       (MaxVcs),
      .Nodes     (MaxNodes)
  ) endpoint (
      .straps_i       (straps_q),
      .served_i       (served_q),
      .receive_ready_i(1'b1),
      .*
  );
endmodule
