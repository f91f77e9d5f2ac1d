// Joins one AXI4-Stream input and one output to a router's injection ports and taps.
//
// The network stays free of deadlock as long as every output is ready sooner or later, whatever its input does, and
// no packet that arrives is longer than MaxBeats. Every output of this module depends on registers alone.
module ouro_endpoint #(
    parameter  int Dimensions  = 2,
    parameter  int FlitBits    = 32,
    parameter  int MaxBeats    = ouro_endpoint_pkg::DefaultMaxBeats,
    parameter  int Windows     = 1,
    localparam int Ports       = 2 * Dimensions,
    localparam int Labels      = Windows * ouro_endpoint_pkg::WindowLabels,
    localparam int AddressBits = ouro_endpoint_pkg::AddressBits
) (
    input  logic                                     clk_i,
    input  logic                                     rst_i,
    // Straps: the router's, and for each port the labels that its worms serve.
    input  logic [ouro_pkg::NodeBits:0]              nodes_i,
    input  logic [ouro_pkg::NodeBits-1:0]            node_i,
    input  ouro_pkg::place_t                         place_i,
    input  logic [ouro_pkg::NodeBits-1:0]            label_i,
    input  logic [Ports*ouro_pkg::NeighbourBits-1:0] neighbours_i,
    input  logic [Ports*Labels-1:0]                  served_i,
    // Packets to send. The first beat says where to.
    input  logic                                     send_valid_i,
    output logic                                     send_ready_o,
    input  logic [FlitBits-1:0]                      send_data_i,
    input  logic [FlitBits/8-1:0]                    send_keep_i,
    input  logic                                     send_last_i,
    input  logic                                     send_multicast_i,
    input  logic                                     send_exists_i,        // a unicast's destination is a node
    input  logic [AddressBits-1:0]                   send_destination_i,   // {z, y, x}
    input  logic [Labels-1:0]                        send_set_i,           // by label
    output logic [ouro_endpoint_pkg::FaultBits-1:0]  dropped_o,            // for one cycle, after the last beat
    // Packets that have arrived.
    output logic                                     receive_valid_o,
    input  logic                                     receive_ready_i,
    output logic [FlitBits-1:0]                      receive_data_o,
    output logic [FlitBits/8-1:0]                    receive_keep_o,
    output logic                                     receive_last_o,
    output logic [ouro_pkg::NodeBits-1:0]            receive_source_o,
    output logic                                     receive_multicast_o,
    output logic [AddressBits-1:0]                   receive_number_o,     // a multicast's, among its source's
    // The router.
    output logic [Ports*ouro_pkg::LocalBits-1:0]     inject_o,
    output logic [Ports*FlitBits-1:0]                inject_data_o,
    input  logic [Ports-1:0]                         inject_ready_i,
    input  logic [Ports*ouro_pkg::LocalBits-1:0]     tap_i,
    input  logic [Ports*FlitBits-1:0]                tap_data_i,
    output logic [Ports*ouro_pkg::Vcs-1:0]           tap_ready_o,
    output logic                                     idle_o                // nothing changes until an input is valid
);
  localparam int LocalBits = ouro_pkg::LocalBits;
  localparam int Vcs = ouro_pkg::Vcs;

  // Whole packets: from each tap and, above those, from this node itself.
  logic [(Ports+1)*LocalBits-1:0] flits;
  logic [(Ports+1)*FlitBits-1:0] flit_data;
  logic [Ports:0] flits_ready, idle;

  ouro_sender #(
      .Dimensions(Dimensions),
      .FlitBits  (FlitBits),
      .MaxBeats  (MaxBeats),
      .Windows   (Windows)
  ) sender (
      .clk_i,
      .rst_i,
      .nodes_i,
      .node_i,
      .place_i,
      .label_i,
      .neighbours_i,
      .served_i,
      .valid_i       (send_valid_i),
      .ready_o       (send_ready_o),
      .data_i        (send_data_i),
      .keep_i        (send_keep_i),
      .last_i        (send_last_i),
      .multicast_i   (send_multicast_i),
      .exists_i      (send_exists_i),
      .destination_i (send_destination_i),
      .set_i         (send_set_i),
      .dropped_o,
      .inject_o      ({flits[Ports*LocalBits+:LocalBits], inject_o}),
      .inject_data_o ({flit_data[Ports*FlitBits+:FlitBits], inject_data_o}),
      .inject_ready_i({flits_ready[Ports], inject_ready_i}),
      .idle_o        (idle[Ports])
  );

  for (genvar port = 0; port < Ports; port++) begin : gen_tap
    ouro_tap_buffer #(
        .FlitBits(FlitBits),
        .SlotBits(ouro_endpoint_pkg::slot_bits_of(MaxBeats))
    ) buffer (
        .clk_i,
        .rst_i,
        .tap_i      (tap_i[port*LocalBits+:LocalBits]),
        .tap_data_i (tap_data_i[port*FlitBits+:FlitBits]),
        .tap_ready_o(tap_ready_o[port*Vcs+:Vcs]),
        .flit_o     (flits[port*LocalBits+:LocalBits]),
        .data_o     (flit_data[port*FlitBits+:FlitBits]),
        .ready_i    (flits_ready[port]),
        .idle_o     (idle[port])
    );
  end

  ouro_receiver #(
      .Streams (Ports + 1),
      .FlitBits(FlitBits)
  ) receiver (
      .clk_i,
      .rst_i,
      .flits_i      (flits),
      .flit_data_i  (flit_data),
      .flits_ready_o(flits_ready),
      .valid_o      (receive_valid_o),
      .ready_i      (receive_ready_i),
      .data_o       (receive_data_o),
      .keep_o       (receive_keep_o),
      .last_o       (receive_last_o),
      .source_o     (receive_source_o),
      .multicast_o  (receive_multicast_o),
      .number_o     (receive_number_o)
  );

  assign idle_o = &idle && !receive_valid_o;
endmodule
