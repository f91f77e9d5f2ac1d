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
    // No route turns back, so the injection port competes in the place of input port `Port`.
    input  logic [Ports-1:0]                     request_i,
    input  logic [Ports*ouro_pkg::LocalBits-1:0] offers_i,
    input  logic [Ports*FlitBits-1:0]            offer_data_i,
    output logic [Ports-1:0]                     grant_o,
    output logic [ouro_pkg::Vcs-1:0]             has_credit_o,
    output logic [ouro_pkg::Vcs-1:0]             held_o,
    input  ouro_pkg::local_t                     inject_i,
    input  logic [FlitBits-1:0]                  inject_data_i,
    output logic                                 inject_ready_o,
    output logic [4:0]                           flit_o,
    output logic [FlitBits-1:0]                  data_o,
    input  logic                                 credit_i,
    input  logic [1:0]                           credit_vc_i,
    output logic                                 idle_o,
    output logic [ouro_pkg::LocalBits-1:0]       injected_o,
    output logic                                 injector_holds_o
);
  localparam int LocalBits = ouro_pkg::LocalBits;
  localparam logic [Ports-1:0] Injector = Ports'(1) << Port;

  ouro_pkg::local_t injected_q;
  logic [FlitBits-1:0] injected_data_q;
  logic injector_holds_q;

  logic [Ports-1:0] request, grant;
  logic [$clog2(Ports)-1:0] winner;
  logic send;
  always_comb begin
    request = request_i & ~Injector;
    if (injected_q.valid) begin
      request[Port] = has_credit_o[injected_q.vc] && (injector_holds_q || !held_o[injected_q.vc]);
    end
  end
  assign send = request != '0;

  ouro_arbiter #(
      .Count(Ports)
  ) arbiter (
      .clk_i,
      .rst_i,
      .request_i(request),
      .winner_o (winner),
      .taken_i  (send)
  );

  ouro_pkg::local_t sent;
  always_comb begin
    sent  = '0;
    grant = '0;
    if (send) begin
      grant = Ports'(1) << winner;
      sent  = grant[Port] ? injected_q : offers_i[winner*LocalBits+:LocalBits];
    end
  end
  assign grant_o = grant & ~Injector;
  assign inject_ready_o = !injected_q.valid || grant[Port];

  always_ff @(posedge clk_i) begin
    flit_o <= '0;
    if (send) begin
      flit_o <= {1'b1, sent.vc, !held_o[sent.vc], sent.tail};
      data_o <= grant[Port] ? injected_data_q : offer_data_i[winner*FlitBits+:FlitBits];
      held_o[sent.vc] <= !sent.tail;
      if (grant[Port]) injector_holds_q <= !sent.tail;
    end
    if (inject_ready_o) begin
      injected_q      <= inject_i;
      injected_data_q <= inject_data_i;
    end
    if (rst_i) begin
      flit_o           <= '0;
      held_o           <= '0;
      injector_holds_q <= 1'b0;
      injected_q       <= '0;
    end
  end

  ouro_vc_counters #(
      .Limit(Depth)
  ) credits (
      .clk_i,
      .rst_i,
      .start_i  (credits_i),
      .up_i     (credit_i),
      .up_vc_i  (credit_vc_i),
      .down_i   (send),
      .down_vc_i(sent.vc),
      .nonzero_o(has_credit_o)
  );

  assign injected_o = injected_q;
  assign injector_holds_o = injector_holds_q;
  assign idle_o = !injected_q.valid && flit_o == '0;
endmodule
