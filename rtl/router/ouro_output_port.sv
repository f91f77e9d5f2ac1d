// Drives one link: each cycle it takes one flit, from an input port or from its own injection port.
//
// A packet holds its VC from head to tail. Inputs offer only flits that have a credit and a VC to go on. Within
// a packet's burst the other inputs are barred, and spend the cycle on other outputs, which carries a tenth more.
module ouro_output_port
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter  int Dimensions = 2,
    parameter  int FlitBits   = 32,
    parameter  int Depth      = 8,
    parameter  int Vcs        = 6,
    parameter  int Port       = 0,
    localparam int Ports      = 2 * Dimensions
) (
    input  logic                clk_i,
    input  logic                rst_i,
    input  place_t              place_i,
    input  credits_t            credits_i,
    input  logic                tick_i,
    // The input ports. No route turns back, so the injection port competes in the place of input port `Port`.
    output output_t             state_o,
    input  logic [Ports-1:0]    requests_i[Ports],    // by input, then by output
    input  offer_t              offers_i[Ports],
    input  logic [FlitBits-1:0] offer_data_i[Ports],
    input  age_t                oldest_i[Ports],
    input  logic [Vcs-1:0]      waiting_i[Ports],
    input  hop_t [Vcs-1:0]      hops_i[Ports],
    output logic [Ports-1:0]    grant_o,
    // The injection port.
    input  inject_t             inject_i,
    input  logic [FlitBits-1:0] inject_data_i,
    output logic                inject_ready_o,
    // The link.
    output flit_t               flit_o,
    output logic [FlitBits-1:0] data_o,
    input  credit_t             credit_i,
    output logic                holds_flit_o,
    input  logic                probe_i,
    output probe_t              probe_o
);
  logic [Ports-1:0] request, grant, heads_barred, bodies_barred_q, sender_q;
  logic [Vcs-1:0] has_credit, free, frees;
  flit_t flit;
  assign state_o = '{
          heads_barred: port_set_t'(heads_barred),
          bodies_barred: port_set_t'(bodies_barred_q),
          free: vc_set_t'(free),
          has_credit: vc_set_t'(has_credit)
      };

  logic injector_requests, injector_waiting;
  offer_t injector_offer;
  logic [FlitBits-1:0] injector_data;
  ouro_injection_port #(
      .Dimensions(Dimensions),
      .FlitBits  (FlitBits),
      .Port      (Port)
  ) injector (
      .clk_i,
      .rst_i,
      .place_i,
      .tick_i,
      .inject_i,
      .inject_data_i,
      .ready_o     (inject_ready_o),
      .output_i    (state_o),
      .request_o   (injector_requests),
      .offer_o     (injector_offer),
      .offer_data_o(injector_data),
      .granted_i   (grant[Port]),
      .granted_vc_i(flit.vc),
      .waiting_o   (injector_waiting),
      .holds_flit_o,
      .probe_i,
      .probe_o
  );

  age_t ages[Ports];
  logic [FlitBits-1:0] data[Ports];
  for (genvar port = 0; port < Ports; port++) begin : gen_rival
    assign request[port] = port == Port ? injector_requests : requests_i[port][Port];
    assign ages[port]    = port == Port ? injector_offer.flit.age : oldest_i[port];
    assign data[port]    = port == Port ? injector_data : offer_data_i[port];
  end
  assign grant_o = grant & ~(Ports'(1) << Port);

  // The crossbar. Data is selected by index, which takes one LUT a bit.
  offer_t sent;
  logic [$clog2(Ports)-1:0] winner;
  logic [FlitBits-1:0] sent_data;
  logic [Ports-1:0] outside_burst;
  logic [Vcs-1:0] takes, spends;
  always_comb begin
    {sent, winner, outside_burst, takes, spends, flit} = '0;
    sent_data = 'x;
    if (request != '0) begin
      for (int port = 0; port < Ports; port++) begin
        if (grant[port]) begin
          sent |= port == Port ? injector_offer : offers_i[port];
          winner |= $bits(winner)'(port);
        end
      end
      sent_data = data[winner];
      flit = sent.flit;
      flit.valid = 1'b1;
      if (flit.head) begin
        flit.vc = vc_for(state_o.free, flit.vc_class, place_i.four_vcs);
        takes   = Vcs'(1) << flit.vc;
      end else spends = Vcs'(1) << sent.flit.vc;
      if (sent.in_burst) outside_burst = ~grant;
    end
  end

  always_ff @(posedge clk_i) begin
    bodies_barred_q <= outside_burst;
    sender_q        <= grant;
  end

  ouro_switch_allocator #(
      .Ports(Ports)
  ) switch_allocator (
      .clk_i,
      .rst_i,
      .request_i(request),
      .ages_i   (ages),
      .grant_o  (grant)
  );

  ouro_vc_allocator #(
      .Ports(Ports),
      .Vcs  (Vcs),
      .Port (Port)
  ) vc_allocator (
      .clk_i,
      .rst_i,
      .four_vcs_i        (place_i.four_vcs),
      .tick_i,
      .sent_head_i       (flit_o.head),
      .sent_class_i      (flit_o.vc_class),
      .sender_i          (sender_q),
      .waiting_i,
      .hops_i,
      .injector_waiting_i(injector_waiting),
      .injector_class_i  (injector_offer.flit.vc_class),
      .free_i            (free | frees),
      .outside_burst_i   (outside_burst),
      .barred_o          (heads_barred)
  );

  ouro_link #(
      .FlitBits(FlitBits),
      .Depth   (Depth),
      .Vcs     (Vcs)
  ) link (
      .clk_i,
      .rst_i,
      .credits_i,
      .flit_i      (flit),
      .data_i      (sent_data),
      .takes_i     (takes),
      .spends_i    (spends),
      .has_credit_o(has_credit),
      .free_o      (free),
      .frees_o     (frees),
      .flit_o,
      .data_o,
      .credit_i
  );
endmodule
