// The endpoint of any node of any torus. In reset it takes its straps from the functions that `ouro_torus` uses.
module ouro_simulated_endpoint #(
    parameter  int FlitBits    = 32,
    localparam int Ports       = ouro_torus_pkg::MaxPorts,
    localparam int Labels      = ouro_endpoint_pkg::MaxNodes,
    localparam int AddressBits = ouro_endpoint_pkg::AddressBits
) (
    input  logic                                    clk_i,
    input  logic                                    rst_i,
    input  int                                      size_x_i,
    input  int                                      size_y_i,
    input  int                                      size_z_i,
    input  int                                      number_i,
    output int                                      max_beats_o,
    input  logic                                    send_valid_i,
    output logic                                    send_ready_o,
    input  logic [FlitBits-1:0]                     send_data_i,
    input  logic [FlitBits/8-1:0]                   send_keep_i,
    input  logic                                    send_last_i,
    input  logic                                    send_multicast_i,
    input  logic [AddressBits-1:0]                  send_destination_i,
    input  logic [Labels-1:0]                       send_set_i,
    output logic [ouro_endpoint_pkg::FaultBits-1:0] dropped_o,
    output logic                                    receive_valid_o,
    output logic [FlitBits-1:0]                     receive_data_o,
    output logic [FlitBits/8-1:0]                   receive_keep_o,
    output logic                                    receive_last_o,
    output logic [ouro_pkg::NodeBits-1:0]           receive_source_o,
    output logic                                    receive_multicast_o,
    output logic [AddressBits-1:0]                  receive_number_o,
    output logic [Ports*ouro_pkg::LocalBits-1:0]    inject_o,
    output logic [Ports*FlitBits-1:0]               inject_data_o,
    input  logic [Ports-1:0]                        inject_ready_i,
    input  logic [Ports*ouro_pkg::LocalBits-1:0]    tap_i,
    input  logic [Ports*FlitBits-1:0]               tap_data_i,
    output logic [Ports*ouro_pkg::Vcs-1:0]          tap_ready_o,
    output logic                                    idle_o
);
  localparam int NodeBits = ouro_pkg::NodeBits;

  logic [NodeBits:0] nodes_q;
  logic [NodeBits-1:0] node_q, label_q;
  ouro_pkg::place_t place_q;
  logic [Ports*ouro_pkg::NeighbourBits-1:0] neighbours_q;
  logic [Ports*Labels-1:0] served_q;
  always_ff @(posedge rst_i) begin
    nodes_q      <= (NodeBits + 1)'(size_x_i * size_y_i * size_z_i);
    node_q       <= NodeBits'(number_i);
    label_q      <= NodeBits'(ouro_torus_pkg::label_of(size_x_i, size_y_i, size_z_i, number_i));
    place_q      <= ouro_torus_pkg::place_of(size_x_i, size_y_i, size_z_i, number_i);
    neighbours_q <= ouro_torus_pkg::neighbours_of(size_x_i, size_y_i, size_z_i, number_i);
    served_q     <= ouro_multipath_pkg::served_of(size_x_i, size_y_i, size_z_i, number_i);
  end
  assign max_beats_o = ouro_endpoint_pkg::DefaultMaxBeats;

  ouro_endpoint #(
      .Dimensions(Ports / 2),
      .FlitBits  (FlitBits),
      .Windows   (ouro_endpoint_pkg::windows_of(Labels))
  ) endpoint (
      .nodes_i        (nodes_q),
      .node_i         (node_q),
      .place_i        (place_q),
      .label_i        (label_q),
      .neighbours_i   (neighbours_q),
      .served_i       (served_q),
      .send_exists_i  (1'b1),
      .receive_ready_i(1'b1),
      .*
  );
endmodule
