// Drives one link: each cycle it takes one flit, from an input port or from its own injection port.
//
// A packet holds its VC from head to tail. Input ports offer only flits that have a credit and a VC to go on.
module ouro_output_port #(
    parameter int Ports    = 4,
    parameter int FlitBits = 32,
    parameter int Depth    = 4,
    parameter int Port     = 0
) (
    input  logic                                 clk_i,
    input  logic                                 rst_i,
    input  logic [4:0]                           credits_i,
    // The input ports. No route turns back, so the injection port competes in the place of input port `Port`.
    input  logic [Ports-1:0]                     request_i,
    input  logic [Ports*ouro_pkg::OfferBits-1:0] offers_i,
    input  logic [Ports*FlitBits-1:0]            offer_data_i,
    output logic [Ports-1:0]                     grant_o,
    output logic [ouro_pkg::Vcs-1:0]             has_credit_o,
    output logic [ouro_pkg::Vcs-1:0]             held_o,
    // The injection port.
    input  ouro_pkg::local_t                     inject_i,
    input  logic [FlitBits-1:0]                  inject_data_i,
    output logic                                 inject_ready_o,
    // The link, but for its credit; and the link back, of which only the credit matters here.
    output logic [ouro_pkg::LinkBits-1:0]        flit_o,
    output logic [FlitBits-1:0]                  data_o,
    // verilator lint_off UNUSEDSIGNAL
    input  ouro_pkg::link_t                      link_i,
    // verilator lint_on UNUSEDSIGNAL
    // State, for `idle_o` and the probe.
    output logic [ouro_pkg::LocalBits-1:0]       injected_o,
    output logic                                 injector_holds_o   // its packet's head has left, the tail not yet
);
  localparam int OfferBits = ouro_pkg::OfferBits;
  localparam logic [Ports-1:0] Injector = Ports'(1) << Port;
  localparam logic [ouro_pkg::Vcs-1:0] FirstVc = 1;

  ouro_pkg::local_t injected_q;
  logic [FlitBits-1:0] injected_data_q;
  assign injected_o = injected_q;

  logic [Ports-1:0] request;
  always_comb begin
    request = request_i & ~Injector;
    if (injected_q.valid) begin
      request[Port] = has_credit_o[injected_q.vc] && (injector_holds_o || !held_o[injected_q.vc]);
    end
  end

  logic [Ports-1:0] grant;
  logic [$clog2(Ports)-1:0] winner;
  ouro_arbiter #(
      .Count(Ports)
  ) arbiter (
      .clk_i,
      .rst_i,
      .request_i(request),
      .grant_o  (grant),
      .winner_o (winner),
      .taken_i  (request != '0)
  );

  ouro_pkg::offer_t sent;
  always_comb begin
    sent           = '0;
    grant_o        = '0;
    inject_ready_o = !injected_q.valid;
    if (request != '0) begin
      grant_o = grant & ~Injector;
      if (grant[Port]) begin
        sent           = {injected_q.vc, !injector_holds_o, injected_q.tail};
        inject_ready_o = 1'b1;
      end
      for (int port = 0; port < Ports; port++) sent |= grant_o[port] ? offers_i[port*OfferBits+:OfferBits] : '0;
    end
  end

  always_ff @(posedge clk_i) begin
    flit_o <= '0;
    if (request != '0) begin
      flit_o <= ouro_pkg::LinkBits'({1'b1, sent});
      // Yosys makes `held_o[sent.vc] <= ...` a carry chain and a shifter, at the end of the longest path.
      held_o <= sent.tail ? held_o & ~(FirstVc << sent.vc) : held_o | FirstVc << sent.vc;
      if (grant[Port]) begin
        data_o           <= injected_data_q;
        injector_holds_o <= !injected_q.tail;
      end else data_o <= offer_data_i[winner*FlitBits+:FlitBits];
    end
    if (inject_ready_o) begin
      injected_q      <= inject_i;
      injected_data_q <= inject_data_i;
    end
    if (rst_i) begin
      flit_o           <= '0;
      held_o           <= '0;
      injector_holds_o <= 1'b0;
      injected_q       <= '0;
    end
  end

  ouro_credits #(
      .Depth(Depth)
  ) credits (
      .clk_i,
      .rst_i,
      .credits_i,
      .spend_i    (request != '0),
      .spend_vc_i (sent.vc),
      .return_i   (link_i.credit),
      .return_vc_i(link_i.credit_vc),
      .has_credit_o
  );

`ifdef FORMAL
  (* hierconn *) logic [5*ouro_pkg::Vcs-1:0] \credits.counts ;

  logic [4:0] limit_q;
  logic [5*ouro_pkg::Vcs-1:0] unpaid;
  logic [ouro_pkg::Vcs-1:0] in_packet;
  ouro_link_rules rules (
      .clk_i,
      .rst_i,
      .limit_i    (limit_q),
      .forth_i    (flit_o),
      .back_i     (link_i),
      .unpaid_o   (unpaid),
      .in_packet_o(in_packet)
  );

  // Of the flit that the injection port took last.
  (* keep *) logic [1:0] source_vc_q;
  logic source_in_packet_q;
  always_ff @(posedge clk_i) begin
    if (inject_i.valid && inject_ready_o) {source_vc_q, source_in_packet_q} <= {inject_i.vc, !inject_i.tail};
    if (rst_i) {limit_q, source_in_packet_q} <= {credits_i, 1'b0};
  end

  ouro_pkg::link_t on_link;
  logic credits_add_up, held_in_packets, carries;
  always_comb begin
    assume (credits_i <= Depth);
    if (!rst_i && inject_i.valid && source_in_packet_q) assume (inject_i.vc == source_vc_q);

    on_link = flit_o;
    {credits_add_up, held_in_packets} = '1;
    for (int vc = 0; vc < ouro_pkg::Vcs; vc++) begin
      carries = on_link.valid && on_link.vc == vc;
      credits_add_up &= 7'(\credits.counts [5*vc+:5]) + 7'(carries) + 7'(unpaid[5*vc+:5]) == 7'(limit_q);
      held_in_packets &= held_o[vc] == (carries ? !on_link.tail : in_packet[vc]);
    end
    credits_are_conserved : assert (credits_add_up && limit_q <= Depth && flit_o[7:5] == '0);
    invariant_of_held_channels : assert (held_in_packets);
    invariant_of_the_injector :
    assert (injected_q.valid ? {injected_q.vc, !injected_q.tail} == {source_vc_q, source_in_packet_q}
                             : injector_holds_o == source_in_packet_q);
  end
`endif
endmodule
