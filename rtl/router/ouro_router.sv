// A torus router: wormhole switching, credits, minimal unicast on two VCs and path-based multicast on two more.
//
// A hop takes two cycles and a credit's round trip four. Every output is a function of registers alone.
// Vectors hold one element for each port, port 0 lowest. Port p is wired to port p ^ 1 of the neighbour that it faces.
//
// It is free of deadlock if each injection port finishes the packets that it starts without waiting for another port,
// and each VC of each tap is drained without waiting for another.
module ouro_router #(
    parameter int Dimensions = 2,   // 1 to 3
    parameter int FlitBits   = 32,  // a multiple of 32, up to 256
    parameter int Depth      = 4    // flits per VC, 2 to 16
) (
    input  logic                                            clk_i,
    input  logic                                            rst_i,           // synchronous
    // Straps.
    input  ouro_pkg::place_t                                place_i,
    input  logic [ouro_pkg::NodeBits-1:0]                   label_i,
    input  logic [2*Dimensions*ouro_pkg::NeighbourBits-1:0] neighbours_i,    // neighbour_t
    input  logic [4:0]                                      credits_i,       // flits per VC to use, at most Depth
    // Links.
    input  logic [2*Dimensions*ouro_pkg::LinkBits-1:0]      link_i,          // link_t
    input  logic [2*Dimensions*FlitBits-1:0]                link_data_i,
    output logic [2*Dimensions*ouro_pkg::LinkBits-1:0]      link_o,
    output logic [2*Dimensions*FlitBits-1:0]                link_data_o,
    // An injection port for each output link: valid and ready, one packet after another. The source chooses the VC.
    input  logic [2*Dimensions*ouro_pkg::LocalBits-1:0]     inject_i,        // local_t
    input  logic [2*Dimensions*FlitBits-1:0]                inject_data_i,
    output logic [2*Dimensions-1:0]                         inject_ready_o,
    // A delivery tap for each input link. It interleaves its VCs, and gives a flit of one only if that VC's
    // `tap_ready_i` was high two cycles before.
    output logic [2*Dimensions*ouro_pkg::LocalBits-1:0]     tap_o,           // local_t
    output logic [2*Dimensions*FlitBits-1:0]                tap_data_o,
    input  logic [2*Dimensions*ouro_pkg::Vcs-1:0]           tap_ready_i,
    // Until a flit or a credit arrives, clock edges would change nothing that matters.
    output logic                                            idle_o,
    // For simulation; tie `probe_i` low to leave it out.
    input  logic                                            probe_i,
    output logic [2*Dimensions*ouro_pkg::PortProbeBits-1:0] probe_o
);
  localparam int Ports = 2 * Dimensions;
  localparam int Vcs = ouro_pkg::Vcs;
  localparam int LinkBits = ouro_pkg::LinkBits;
  localparam int LocalBits = ouro_pkg::LocalBits;
  localparam int OfferBits = ouro_pkg::OfferBits;
  localparam int PortProbeBits = ouro_pkg::PortProbeBits;

  if (Dimensions < 1 || Dimensions > 3) begin : gen_bad_dimensions
    $error("ouro_router: Dimensions must be 1, 2 or 3");
  end
  if (FlitBits < 32 || FlitBits > 256 || FlitBits % 32 != 0) begin : gen_bad_flit_bits
    $error("ouro_router: FlitBits must be a multiple of 32, from 32 to 256");
  end
  if (Depth < 2 || Depth > 16) begin : gen_bad_depth
    $error("ouro_router: Depth must be 2 to 16");
  end

  logic [Ports*Vcs-1:0] has_credit, held, tap_ready_q;
  logic [Ports*OfferBits-1:0] offers;
  logic [Ports*FlitBits-1:0] offer_data;

  always_ff @(posedge clk_i) tap_ready_q <= tap_ready_i;

  // Each port's share of these, and their union.
  // A share of the requests is zero outside its own input's bits, and those are covered in the union.
  // verilator coverage_off
  logic [Ports*Ports-1:0] port_requests[Ports];
  // verilator coverage_on
  logic [Ports*Ports-1:0] requests;  // by {output, input}
  logic [Ports-1:0] port_grants[Ports], granted;  // by input
  logic [Vcs-1:0] port_flits[Ports], flits;  // nonzero while a flit is queued

  always_comb begin
    requests = '0;
    for (int port = 0; port < Ports; port++) requests = requests | port_requests[port];
  end
  always_comb begin
    granted = '0;
    for (int port = 0; port < Ports; port++) granted = granted | port_grants[port];
  end
  always_comb begin
    flits = '0;
    for (int port = 0; port < Ports; port++) flits = flits | port_flits[port];
  end
  // A tap's flit needs no mention: its credit leaves in the same cycle.
  assign idle_o = flits == '0 && link_o == '0;

  for (genvar port = 0; port < Ports; port++) begin : gen_port
    logic [LinkBits-1:0] credit, flit;
    logic [Vcs-1:0] occupied, holds_channel, can_move, chosen;
    logic [Vcs*ouro_pkg::RouteBits-1:0] front_routes;
    logic [LocalBits-1:0] injected;
    logic pop, injector_holds;

    assign link_o[port*LinkBits+:LinkBits] = credit | flit;
    assign port_flits[port] = occupied | injected;

    ouro_input_port #(
        .Dimensions(Dimensions),
        .FlitBits  (FlitBits),
        .Depth     (Depth),
        .Port      (port)
    ) in (
        .clk_i,
        .rst_i,
        .place_i,
        .label_i,
        .neighbours_i,
        .link_i         (link_i[port*LinkBits+:LinkBits]),
        .link_data_i    (link_data_i[port*FlitBits+:FlitBits]),
        .credit_o       (credit),
        .has_credit_i   (has_credit),
        .held_i         (held),
        .request_o      (port_requests[port]),
        .offer_o        (offers[port*OfferBits+:OfferBits]),
        .offer_data_o   (offer_data[port*FlitBits+:FlitBits]),
        .granted_i      (granted[port]),
        .tap_ready_i    (tap_ready_q[port*Vcs+:Vcs]),
        .tap_o          (tap_o[port*LocalBits+:LocalBits]),
        .tap_data_o     (tap_data_o[port*FlitBits+:FlitBits]),
        .occupied_o     (occupied),
        .front_routes_o (front_routes),
        .holds_channel_o(holds_channel),
        .can_move_o     (can_move),
        .chosen_o       (chosen),
        .pop_o          (pop)
    );

    ouro_output_port #(
        .Ports   (Ports),
        .FlitBits(FlitBits),
        .Depth   (Depth),
        .Port    (port)
    ) out (
        .clk_i,
        .rst_i,
        .credits_i,
        .request_i       (requests[port*Ports+:Ports]),
        .offers_i        (offers),
        .offer_data_i    (offer_data),
        .grant_o         (port_grants[port]),
        .has_credit_o    (has_credit[port*Vcs+:Vcs]),
        .held_o          (held[port*Vcs+:Vcs]),
        .inject_i        (inject_i[port*LocalBits+:LocalBits]),
        .inject_data_i   (inject_data_i[port*FlitBits+:FlitBits]),
        .inject_ready_o  (inject_ready_o[port]),
        .flit_o          (flit),
        .data_o          (link_data_o[port*FlitBits+:FlitBits]),
        .link_i          (link_i[port*LinkBits+:LinkBits]),
        .injected_o      (injected),
        .injector_holds_o(injector_holds)
    );

    ouro_probe #(
        .Ports(Ports),
        .Port (port)
    ) probe (
        .clk_i,
        .enable_i        (probe_i),
        .has_credit_i    (has_credit),
        .held_i          (held),
        .occupied_i      (occupied),
        .front_routes_i  (front_routes),
        .holds_channel_i (holds_channel),
        .can_move_i      (can_move),
        .pop_i           (pop),
        .chosen_i        (chosen),
        .injected_i      (injected),
        .injector_holds_i(injector_holds),
        .injector_moves_i(inject_ready_o[port]),
        .probe_o         (probe_o[port*PortProbeBits+:PortProbeBits])
    );

`ifdef FORMAL
    (* hierconn *) logic [5*Vcs-1:0] \in.buffers.counts ;
    (* hierconn *) logic [Vcs*Depth*(FlitBits+1)-1:0] \in.buffers.queued ;
    (* hierconn *) logic [FlitBits-1:0] \out.injected_data_q ;
    (* hierconn *) logic [1:0] \out.source_vc_q ;

    ouro_flit_rules #(
        .Ports   (Ports),
        .FlitBits(FlitBits),
        .Depth   (Depth),
        .Port    (port)
    ) rules (
        .clk_i,
        .rst_i,
        .link_i          (link_i[port*LinkBits+:LinkBits]),
        .link_data_i     (link_data_i[port*FlitBits+:FlitBits]),
        .inject_i        (inject_i[port*LocalBits+:LocalBits]),
        .inject_data_i   (inject_data_i[port*FlitBits+:FlitBits]),
        .inject_ready_i  (inject_ready_o[port]),
        .tap_i           (tap_o[port*LocalBits+:LocalBits]),
        .tap_data_i      (tap_data_o[port*FlitBits+:FlitBits]),
        .links_out_i     (link_o),
        .links_out_data_i(link_data_o),
        .counts_i        (\in.buffers.counts ),
        .queued_i        (\in.buffers.queued ),
        .front_routes_i  (front_routes),
        .pops_i          (pop ? chosen : '0),
        .injected_i      ({injected, \out.injected_data_q })
    );

    for (genvar vc = 0; vc < Vcs; vc++) begin : gen_channel
      ouro_channel_rules #(
          .Queues(Ports * Vcs),
          .Port  (port),
          .Vc    (vc)
      ) rules (
          .held_i          (held[port*Vcs+vc]),
          .injector_holds_i(injector_holds && \out.source_vc_q == vc),
          .routes_i        (queue_routes),
          .holds_i         (queue_holds)
      );
    end

    assign queue_routes[port*Vcs*ouro_pkg::RouteBits+:Vcs*ouro_pkg::RouteBits] = front_routes;
    assign queue_holds[port*Vcs+:Vcs] = holds_channel;
    assign queue_pops[port*Vcs+:Vcs] = pop ? chosen : '0;
    assign injector_pops[port] = injected[LocalBits-1] && inject_ready_o[port];
`endif
  end

`ifdef FORMAL
  // By {port, vc}.
  logic [Ports*Vcs*ouro_pkg::RouteBits-1:0] queue_routes;
  logic [Ports*Vcs-1:0] queue_holds, queue_pops;
  logic [Ports-1:0] injector_pops;

  // A link carries a flit exactly if one queue gave one up for it.
  logic [Ports-1:0] has_sender, had_sender_q, carries_flit;
  logic two_senders, sends;
  ouro_pkg::route_t route;
  always_comb begin
    {has_sender, two_senders} = {injector_pops, 1'b0};
    for (int port = 0; port < Ports; port++) begin
      carries_flit[port] = link_o[port*LinkBits+4];
      for (int queue = 0; queue < Ports * Vcs; queue++) begin
        route = queue_routes[queue*ouro_pkg::RouteBits+:ouro_pkg::RouteBits];
        sends = queue_pops[queue] && route.forward && route.port == port;
        two_senders |= has_sender[port] && sends;
        has_sender[port] |= sends;
      end
    end
    integrity_of_one_for_one : assert (!two_senders && carries_flit == had_sender_q);
  end

  always_ff @(posedge clk_i) had_sender_q <= rst_i ? '0 : has_sender;
`endif
endmodule
