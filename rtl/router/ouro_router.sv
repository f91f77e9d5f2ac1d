// A torus router: wormhole switching, credits, shared VCs, minimal unicast and path-based multicast.
//
// A hop takes HopCycles, and a credit's round trip two more. Every output is a function of registers alone.
// Arrays hold one element for each port. Port p is wired to port p ^ 1 of the neighbour that it faces.
//
// It is free of deadlock and starves no packet if each injection port finishes the packets that it starts without
// waiting for another port, and each VC of each tap is drained without waiting for another.
module ouro_router
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter  int Dimensions = 2,              // 1 to 3
    parameter  int FlitBits   = 32,             // a multiple of 32, up to 256
    parameter  int Depth      = 8,              // flits per VC, 2 to 16
    parameter  int Vcs        = 6,              // 4 or 6
    parameter  int HopCycles  = 2,              // or 3, for a faster clock
    localparam int Ports      = 2 * Dimensions
) (
    input  logic                           clk_i,
    input  logic                           rst_i,           // synchronous
    // Straps.
    input  place_t                         place_i,
    input  node_t                          label_i,
    input  neighbour_t [Ports-1:0]         neighbours_i,
    input  credits_t                       credits_i,       // flits per VC to use, 2 to Depth
    // Links.
    input  link_t [Ports-1:0]              link_i,
    input  logic [Ports-1:0][FlitBits-1:0] link_data_i,
    output link_t [Ports-1:0]              link_o,
    output logic [Ports-1:0][FlitBits-1:0] link_data_o,
    // An injection port for each output link: valid and ready, one packet after another.
    input  inject_t [Ports-1:0]            inject_i,
    input  logic [Ports-1:0][FlitBits-1:0] inject_data_i,
    output logic [Ports-1:0]               inject_ready_o,
    // A delivery tap for each input link. It interleaves its VCs, and gives a flit of one only if that VC's
    // `tap_ready_i` was high two cycles before. Packets from one source, of one kind and path, come one after another.
    output tap_t [Ports-1:0]               tap_o,
    output logic [Ports-1:0][FlitBits-1:0] tap_data_o,
    input  logic [Ports-1:0][Vcs-1:0]      tap_ready_i,
    // Until a flit or a credit arrives, clock edges would change nothing that matters.
    output logic                           idle_o,
    // For simulation; tie `probe_i` low to leave it out. While it is low, `probe_o` stands still.
    input  logic                           probe_i,
    output port_probe_t [Ports-1:0]        probe_o
);
  if (Dimensions < 1 || Dimensions > MaxDimensions) begin : gen_bad_dimensions
    $error("ouro_router: Dimensions must be 1, 2 or 3");
  end
  if (FlitBits < 32 || FlitBits > 256 || FlitBits % 32 != 0) begin : gen_bad_flit_bits
    $error("ouro_router: FlitBits must be a multiple of 32, from 32 to 256");
  end
  if (Depth < 2 || Depth > MaxDepth) begin : gen_bad_depth
    $error("ouro_router: Depth must be 2 to 16");
  end
  if (Vcs != 4 && Vcs != MaxVcs) begin : gen_bad_vcs
    $error("ouro_router: Vcs must be 4 or 6");
  end
  if (HopCycles != 2 && HopCycles != 3) begin : gen_bad_hop_cycles
    $error("ouro_router: HopCycles must be 2 or 3");
  end

  // A register, or a simulator would evaluate all arbitration again whenever an input is set.
  logic four_vcs_q;
  always_ff @(posedge clk_i) four_vcs_q <= place_i.four_vcs || Vcs == 4;

  place_t place;
  always_comb begin
    place = place_i;
    place.four_vcs |= Vcs == 4;
  end

  // By port.
  output_t [Ports-1:0] outputs;
  offer_t [Ports-1:0] offers;
  logic [Ports-1:0] grants[Ports], granted;
  logic injector_holds_flit[Ports], holds_flits;
  // verilator lint_off UNUSEDSIGNAL
  offer_t any_offer;
  // verilator lint_on UNUSEDSIGNAL

  always_comb begin
    any_offer = '0;
    for (int port = 0; port < Ports; port++) any_offer |= offers[port];
  end
  always_comb begin
    granted = '0;
    for (int port = 0; port < Ports; port++) granted |= grants[port];
  end
  always_comb begin
    holds_flits = any_offer.flit.valid;
    for (int port = 0; port < Ports; port++) holds_flits |= injector_holds_flit[port];
  end
  // A tap's flit needs no mention: its credit leaves in the same cycle.
  assign idle_o = !holds_flits && link_o == '0;

  // Each router has its own ticks, which stop while it is empty, so it needs no clock then and no signal from afar.
  logic [$clog2(TickCycles)-1:0] cycles_d, cycles_q;
  logic [$clog2(ParkTicks)-1:0] ticks_q;
  logic tick_q;
  assign cycles_d = cycles_q + $bits(cycles_q)'(holds_flits);
  always_ff @(posedge clk_i) begin
    cycles_q <= rst_i ? '0 : cycles_d;
    tick_q   <= !rst_i && holds_flits && cycles_q == '1;
    ticks_q  <= rst_i ? '0 : ticks_q + $bits(ticks_q)'(tick_q);
  end

  // Soon after each tick, the inputs show the VC allocators one VC after another.
  logic scans_q;
  vc_t scanned_vc;
  assign scanned_vc = vc_t'(cycles_q);
  always_ff @(posedge clk_i) scans_q <= !rst_i && cycles_d >> $bits(vc_t) == 1;

  for (genvar port = 0; port < Ports; port++) begin : gen_port
    assign probe_o[port].spare = '0;

    ouro_input_port #(
        .Dimensions(Dimensions),
        .FlitBits  (FlitBits),
        .Depth     (Depth),
        .Vcs       (Vcs),
        .HopCycles (HopCycles),
        .Port      (port)
    ) in (
        .clk_i,
        .rst_i,
        .place_i     (place),
        .label_i,
        .neighbours_i,
        .four_vcs_i  (four_vcs_q),
        .tick_i      (tick_q),
        .scans_i     (scans_q),
        .scanned_vc_i(scanned_vc),
        .flit_i      (link_i[port].flit),
        .data_i      (link_data_i[port]),
        .credit_o    (link_o[port].credit),
        .outputs_i   (outputs),
        .offer_o     (offers[port]),
        .granted_i   (granted[port]),
        .tap_ready_i (tap_ready_i[port]),
        .tap_o       (tap_o[port]),
        .data_o      (tap_data_o[port]),
        .probe_i,
        .probe_o     (probe_o[port].vcs)
    );

    ouro_output_port #(
        .Dimensions(Dimensions),
        .FlitBits  (FlitBits),
        .Depth     (Depth),
        .Vcs       (Vcs),
        .HopCycles (HopCycles),
        .Port      (port)
    ) out (
        .clk_i,
        .rst_i,
        .place_i       (place),
        .credits_i,
        .four_vcs_i    (four_vcs_q),
        .tick_i        (tick_q),
        .parks_i       (ticks_q == '1),
        .scans_i       (scans_q),
        .state_o       (outputs[port]),
        .is_wanted_i   (any_offer.request[port]),
        .offers_i      (offers),
        .data_i        (tap_data_o),
        .grant_o       (grants[port]),
        .inject_i      (inject_i[port]),
        .inject_data_i (inject_data_i[port]),
        .inject_ready_o(inject_ready_o[port]),
        .flit_o        (link_o[port].flit),
        .data_o        (link_data_o[port]),
        .credit_i      (link_i[port].credit),
        .holds_flit_o  (injector_holds_flit[port]),
        .probe_i,
        .probe_o       (probe_o[port].injector)
    );
  end
endmodule
