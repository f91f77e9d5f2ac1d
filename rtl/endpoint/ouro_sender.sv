// Sends each packet as a unicast, or as the worms of the `multipath` plan, all at once.
//
// A packet is offered only when its payload is written, so the network never waits for a node. The next payload is
// written meanwhile, to a second slot. Above the router's ports there is one more, for what a node sends to itself.
module ouro_sender
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter  int Dimensions  = 2,
    parameter  int FlitBits    = 32,
    parameter  int PayloadBits = FlitBits,
    parameter  int MaxBeats    = DefaultMaxBeats,
    parameter  int Labels      = WindowLabels,
    localparam int Ports       = 2 * Dimensions
) (
    input  logic                            clk_i,
    input  logic                            rst_i,
    input  straps_t                         straps_i,
    input  logic [Ports-1:0][Labels-1:0]    served_i,       // the labels that each port's worms serve
    // A payload may be written from the cycle in which the last packet that had one is taken.
    input  logic                            write_i,
    input  logic [index_bits(MaxBeats)-1:0] write_beat_i,
    input  logic [PayloadBits-1:0]          write_data_i,
    input  logic                            valid_i,
    output logic                            ready_o,
    input  logic [FlitBits-1:0]             header_i,       // a header_t in its low bits
    input  logic [$clog2(MaxBeats+1)-1:0]   beats_i,
    input  logic                            multicast_i,
    input  logic [Labels-1:0]               set_i,
    output inject_t [Ports:0]               inject_o,
    output logic [Ports:0][FlitBits-1:0]    inject_data_o,
    input  logic [Ports:0]                  inject_ready_i,
    output logic                            idle_o
);
  // A multicast waits until the last has wholly left, or its worms would run ahead of those that are held up.
  logic [Ports:0] busy, shows_worm;
  logic launches;
  assign ready_o  = busy == '0 && !(multicast_i && shows_worm != '0);
  assign launches = valid_i && ready_o;
  assign idle_o   = busy == '0 && inject_o == '0;

  // verilator lint_off UNUSEDSIGNAL
  header_t header;
  straps_t straps;  // it has room for more ports than there may be
  // verilator lint_on UNUSEDSIGNAL
  logic unicast_leaves;
  port_t unicast_port;
  class_e unused_class;
  assign header = header_i[$bits(header_t)-1:0];
  assign straps = straps_i;
  ouro_unicast_route #(
      .Dimensions(Dimensions)
  ) first_hop (
      .valid_i,
      .place_i      (straps.place),
      .destination_i(header.destination),
      .injected_i   (1'b1),
      .from_port_i  (port_t'(0)),
      .from_class_i (U0),
      .forward_o    (unicast_leaves),
      .port_o       (unicast_port),
      .class_o      (unused_class)
  );

  // The packet that is being sent.
  logic [FlitBits-1:0] header_q;
  logic [$clog2(MaxBeats+1)-1:0] beats_q;
  logic slot_d, slot_q;
  assign slot_d = slot_q ^ (launches && beats_i != '0);
  always_ff @(posedge clk_i) begin
    if (launches) {header_q, beats_q} <= {header_i, beats_i};
    slot_q <= !rst_i && slot_d;
  end

  for (genvar port = 0; port <= Ports; port++) begin : gen_port
    logic for_worm, for_unicast, in_q, routing_valid, routing_taken;
    routing_t routing;
    if (port < Ports) begin : gen_link
      assign for_unicast = unicast_leaves && unicast_port == port_t'(port);
      ouro_routing_flits #(
          .Labels(Labels)
      ) worm (
          .clk_i,
          .rst_i,
          .node_i     (straps.node),
          .label_i    (straps.label),
          .neighbour_i(straps.neighbours[port]),
          .served_i   (served_i[port]),
          .load_i     (launches && multicast_i),
          .set_i,
          .needed_o   (for_worm),
          .in_q_o     (in_q),
          .valid_o    (routing_valid),
          .flit_o     (routing),
          .taken_i    (routing_taken)
      );
    end else begin : gen_loopback
      logic unused;
      assign unused = routing_taken;
      assign for_unicast = !unicast_leaves;
      assign for_worm = set_i[straps.label[$clog2(Labels)-1:0]];
      assign {in_q, routing_valid, routing} = '0;
    end

    assign shows_worm[port] = inject_o[port].multicast;
    ouro_injector #(
        .FlitBits   (FlitBits),
        .PayloadBits(PayloadBits),
        .MaxBeats   (MaxBeats)
    ) injector (
        .clk_i,
        .rst_i,
        .write_i,
        .write_address_i({!slot_d, write_beat_i}),
        .write_data_i,
        .start_i        (launches && (multicast_i ? for_worm : for_unicast)),
        .multicast_i,
        .in_q_i         (in_q),
        .empty_i        (beats_i == '0),
        .busy_o         (busy[port]),
        .header_i       (header_q),
        .slot_i         (slot_q),
        .beats_i        (beats_q),
        .routing_valid_i(routing_valid),
        .routing_i      (routing),
        .routing_taken_o(routing_taken),
        .flit_o         (inject_o[port]),
        .data_o         (inject_data_o[port]),
        .ready_i        (inject_ready_i[port])
    );
  end
endmodule
