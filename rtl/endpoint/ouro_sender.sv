// Sends each packet of an AXI4-Stream as a unicast, or as the worms of the `multipath` plan, all at once.
//
// A packet starts only when it is whole, so the network never waits for the stream. The next one is taken in
// meanwhile. Above the router's ports there is one more, for what a node sends to itself.
module ouro_sender #(
    parameter  int Dimensions  = 2,
    parameter  int FlitBits    = 32,
    parameter  int MaxBeats    = 64,
    parameter  int Windows     = 1,
    localparam int Ports       = 2 * Dimensions,
    localparam int Labels      = Windows * ouro_endpoint_pkg::WindowLabels,
    localparam int AddressBits = ouro_endpoint_pkg::AddressBits
) (
    input  logic                                     clk_i,
    input  logic                                     rst_i,
    input  logic [ouro_pkg::NodeBits:0]              nodes_i,
    input  logic [ouro_pkg::NodeBits-1:0]            node_i,
    input  ouro_pkg::place_t                         place_i,
    input  logic [ouro_pkg::NodeBits-1:0]            label_i,
    input  logic [Ports*ouro_pkg::NeighbourBits-1:0] neighbours_i,
    input  logic [Ports*Labels-1:0]                  served_i,
    input  logic                                     valid_i,
    output logic                                     ready_o,
    input  logic [FlitBits-1:0]                      data_i,
    input  logic [FlitBits/8-1:0]                    keep_i,
    input  logic                                     last_i,
    input  logic                                     multicast_i,
    input  logic                                     exists_i,
    input  logic [AddressBits-1:0]                   destination_i,
    input  logic [Labels-1:0]                        set_i,
    output logic [ouro_endpoint_pkg::FaultBits-1:0]  dropped_o,
    output logic [(Ports+1)*ouro_pkg::LocalBits-1:0] inject_o,
    output logic [(Ports+1)*FlitBits-1:0]            inject_data_o,
    input  logic [Ports:0]                           inject_ready_i,
    output logic                                     idle_o
);
  localparam int SlotBits = ouro_endpoint_pkg::slot_bits_of(MaxBeats);
  localparam int LocalBits = ouro_pkg::LocalBits;
  localparam int NeighbourBits = ouro_pkg::NeighbourBits;

  logic write, whole, launch, slot, padded, multicast;
  logic [SlotBits:0] write_address, flits;
  logic [FlitBits-1:0] write_data;
  logic [AddressBits-1:0] destination;
  logic [Labels-1:0] set;
  ouro_intake #(
      .FlitBits(FlitBits),
      .MaxBeats(MaxBeats),
      .Labels  (Labels)
  ) intake (
      .clk_i,
      .rst_i,
      .valid_i,
      .ready_o,
      .data_i,
      .keep_i,
      .last_i,
      .multicast_i,
      .exists_i,
      .destination_i,
      .set_i,
      .dropped_o,
      .write_o        (write),
      .write_address_o(write_address),
      .write_data_o   (write_data),
      .whole_o        (whole),
      .taken_i        (launch),
      .slot_o         (slot),
      .flits_o        (flits),
      .padded_o       (padded),
      .multicast_o    (multicast),
      .destination_o  (destination),
      .set_o          (set)
  );

  logic [Ports:0] busy;
  assign launch = whole && busy == '0;
  assign idle_o = !whole && busy == '0 && inject_o == '0 && dropped_o == '0;

  logic unicast_leaves, unicast_lane;
  logic [ouro_pkg::PortBits-1:0] unicast_port;
  ouro_unicast_route #(
      .Dimensions(Dimensions)
  ) first_hop (
      .valid_i      (whole),
      .place_i,
      .destination_i(destination),
      .injected_i   (1'b1),
      .from_port_i  (ouro_pkg::PortBits'(0)),
      .from_lane_i  (1'b0),
      .forward_o    (unicast_leaves),
      .port_o       (unicast_port),
      .lane_o       (unicast_lane)
  );

  // The packet that is being sent.
  ouro_pkg::header_t header_q;
  logic slot_q;
  logic [SlotBits:0] flits_q;
  logic [AddressBits-1:0] next_number_q;
  always_ff @(posedge clk_i) begin
    if (launch) begin
      header_q <= {1'b0, padded, node_i, multicast ? next_number_q : destination};
      slot_q   <= slot;
      flits_q  <= flits;
      if (multicast) next_number_q <= next_number_q + 1'b1;
    end
    if (rst_i) next_number_q <= '0;
  end

  for (genvar port = 0; port <= Ports; port++) begin : gen_port
    logic for_worm, for_unicast, worm_lane, routing_valid;
    logic [31:0] routing;
    // verilator lint_off UNUSEDSIGNAL
    logic routing_taken;  // the loopback has no routing flits
    // verilator lint_on UNUSEDSIGNAL
    if (port < Ports) begin : gen_link
      assign for_unicast = unicast_leaves && unicast_port == ouro_pkg::PortBits'(port);
      ouro_routing_flits #(
          .Windows(Windows)
      ) worm (
          .clk_i,
          .rst_i,
          .nodes_i,
          .label_i,
          .neighbour_i(neighbours_i[port*NeighbourBits+:NeighbourBits]),
          .served_i   (served_i[port*Labels+:Labels]),
          .load_i     (launch && multicast),
          .set_i      (set),
          .needed_o   (for_worm),
          .lane_o     (worm_lane),
          .valid_o    (routing_valid),
          .flit_o     (routing),
          .taken_i    (routing_taken)
      );
    end else begin : gen_loopback
      assign for_unicast = !unicast_leaves;
      assign for_worm = set[label_i[$clog2(Labels)-1:0]];
      assign {worm_lane, routing_valid, routing} = '0;
    end

    ouro_injector #(
        .FlitBits(FlitBits),
        .SlotBits(SlotBits)
    ) injector (
        .clk_i,
        .rst_i,
        .write_i        (write),
        .write_address_i(write_address),
        .write_data_i   (write_data),
        .start_i        (launch && (multicast ? for_worm : for_unicast)),
        .vc_i           ({multicast, multicast ? worm_lane : unicast_lane}),
        .busy_o         (busy[port]),
        .header_i       (header_q),
        .slot_i         (slot_q),
        .flits_i        (flits_q),
        .routing_valid_i(routing_valid),
        .routing_i      (routing),
        .routing_taken_o(routing_taken),
        .flit_o         (inject_o[port*LocalBits+:LocalBits]),
        .data_o         (inject_data_o[port*FlitBits+:FlitBits]),
        .ready_i        (inject_ready_i[port])
    );
  end
endmodule
