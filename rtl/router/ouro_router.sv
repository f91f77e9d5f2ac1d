// A torus router with four VCs, minimal unicast and path-based multicast.
module ouro_router #(
    parameter int Dimensions = 2,
    parameter int FlitBits   = 32,
    parameter int Depth      = 4
) (
    input  logic                                            clk_i,
    input  logic                                            rst_i,
    input  ouro_pkg::place_t                                place_i,
    input  logic [ouro_pkg::NodeBits-1:0]                   label_i,
    input  logic [2*Dimensions*ouro_pkg::NeighbourBits-1:0] neighbours_i,
    input  logic [4:0]                                      credits_i,
    input  logic [2*Dimensions*ouro_pkg::LinkBits-1:0]      link_i,
    input  logic [2*Dimensions*FlitBits-1:0]                link_data_i,
    output logic [2*Dimensions*ouro_pkg::LinkBits-1:0]      link_o,
    output logic [2*Dimensions*FlitBits-1:0]                link_data_o,
    input  logic [2*Dimensions*ouro_pkg::LocalBits-1:0]     inject_i,
    input  logic [2*Dimensions*FlitBits-1:0]                inject_data_i,
    output logic [2*Dimensions-1:0]                         inject_ready_o,
    output logic [2*Dimensions*ouro_pkg::LocalBits-1:0]     tap_o,
    output logic [2*Dimensions*FlitBits-1:0]                tap_data_o,
    input  logic [2*Dimensions*ouro_pkg::Vcs-1:0]           tap_ready_i,
    output logic                                            idle_o,
    input  logic                                            probe_i,
    output logic [2*Dimensions*ouro_pkg::PortProbeBits-1:0] probe_o
);
  localparam int Ports = 2 * Dimensions;
  localparam int Vcs = ouro_pkg::Vcs;
  localparam int LinkBits = ouro_pkg::LinkBits;
  localparam int LocalBits = ouro_pkg::LocalBits;
  localparam int PortBits = ouro_pkg::PortBits;

  logic [Ports*Vcs-1:0] has_credit, held;
  logic [Ports*LocalBits-1:0] offers;
  logic [Ports*PortBits-1:0] offer_ports;
  logic [Ports*FlitBits-1:0] offer_data;
  logic [Ports*Ports-1:0] requests, grants;  // by {output, input}
  logic [Ports-1:0] granted, input_idle, output_idle;

  always_comb begin
    requests = '0;
    for (int port = 0; port < Ports; port++) begin
      if (offers[port*LocalBits+3]) requests = requests | ((Ports*Ports)'(1 << port) << (offer_ports[port*PortBits+:PortBits] * Ports));
    end
  end
  always_comb begin
    granted = '0;
    for (int port = 0; port < Ports; port++) granted = granted | grants[port*Ports+:Ports];
  end

  for (genvar port = 0; port < Ports; port++) begin : gen_port
    logic [Vcs-1:0] occupied, holds_channel, can_move;
    logic [Vcs*ouro_pkg::RouteBits-1:0] front_routes;
    logic [LocalBits-1:0] injected;
    logic [1:0] pop_vc;
    logic pop, injector_holds;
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
        .link_i      (link_i[port*LinkBits+:LinkBits]),
        .link_data_i (link_data_i[port*FlitBits+:FlitBits]),
        .credit_o    (link_o[port*LinkBits+7]),
        .credit_vc_o (link_o[port*LinkBits+5+:2]),
        .has_credit_i(has_credit),
        .held_i      (held),
        .offer_o     (offers[port*LocalBits+:LocalBits]),
        .offer_port_o(offer_ports[port*PortBits+:PortBits]),
        .offer_data_o(offer_data[port*FlitBits+:FlitBits]),
        .granted_i   (granted[port]),
        .tap_ready_i (tap_ready_i[port*Vcs+:Vcs]),
        .tap_o       (tap_o[port*LocalBits+:LocalBits]),
        .tap_data_o  (tap_data_o[port*FlitBits+:FlitBits]),
        .idle_o      (input_idle[port]),
        .occupied_o(occupied), .front_routes_o(front_routes), .holds_channel_o(holds_channel), .can_move_o(can_move), .pop_o(pop), .pop_vc_o(pop_vc)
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
        .request_i     (requests[port*Ports+:Ports]),
        .offers_i      (offers),
        .offer_data_i  (offer_data),
        .grant_o       (grants[port*Ports+:Ports]),
        .has_credit_o  (has_credit[port*Vcs+:Vcs]),
        .held_o        (held[port*Vcs+:Vcs]),
        .inject_i      (inject_i[port*LocalBits+:LocalBits]),
        .inject_data_i (inject_data_i[port*FlitBits+:FlitBits]),
        .inject_ready_o(inject_ready_o[port]),
        .flit_o        (link_o[port*LinkBits+:5]),
        .data_o        (link_data_o[port*FlitBits+:FlitBits]),
        .credit_i      (link_i[port*LinkBits+7]),
        .credit_vc_i   (link_i[port*LinkBits+5+:2]),
        .idle_o        (output_idle[port]), .injected_o(injected), .injector_holds_o(injector_holds)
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
        .pop_vc_i        (pop_vc),
        .injected_i      (injected),
        .injector_holds_i(injector_holds),
        .injector_moves_i(inject_ready_o[port]),
        .probe_o         (probe_o[port*ouro_pkg::PortProbeBits+:ouro_pkg::PortProbeBits])
    );
  end
  assign idle_o = &{input_idle, output_idle};
endmodule
