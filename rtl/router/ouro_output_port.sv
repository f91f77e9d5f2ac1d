// Drives one link: each cycle it takes one flit, from an input port or from its own injection port.
//
// A packet holds its VC from head to tail. Inputs offer only flits that have a credit and a VC to go on. Within
// a packet's burst the other inputs are barred, and spend the cycle on other outputs, which carries a tenth more.
// An input that chooses a cycle ahead could not heed that, so with three cycles a hop there are no bursts.
module ouro_output_port
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter  int Dimensions = 2,
    parameter  int FlitBits   = 32,
    parameter  int Depth      = 8,
    parameter  int Vcs        = 6,
    parameter  int HopCycles  = 2,
    parameter  int Port       = 0,
    localparam int Ports      = 2 * Dimensions
) (
    input  logic                           clk_i,
    input  logic                           rst_i,
    input  place_t                         place_i,
    input  credits_t                       credits_i,
    input  logic                           four_vcs_i,
    input  logic                           tick_i,
    input  logic                           parks_i,
    input  logic                           scans_i,
    // The input ports. No route turns back, so the injection port competes in the place of input port `Port`.
    output output_t                        state_o,
    input  logic                           is_wanted_i,     // by any of them
    input  offer_t [Ports-1:0]             offers_i,
    input  logic [Ports-1:0][FlitBits-1:0] data_i,          // of the flits that left them last
    output logic [Ports-1:0]               grant_o,
    // The injection port.
    input  inject_t                        inject_i,
    input  logic [FlitBits-1:0]            inject_data_i,
    output logic                           inject_ready_o,
    // The link.
    output flit_t                          flit_o,
    output logic [FlitBits-1:0]            data_o,
    input  credit_t                        credit_i,
    output logic                           holds_flit_o,
    input  logic                           probe_i,
    output probe_t                         probe_o
);
  logic [Ports-1:0] request, grant, heads_barred, bodies_barred_q, sender_q;
  logic [Vcs-1:0] has_credit, free, frees, withheld;
  class_set_t classes_barred;
  flit_t flit;
  assign state_o = '{
          classes_barred: classes_barred,
          heads_barred: MaxPorts'(heads_barred),
          bodies_barred: MaxPorts'(bodies_barred_q),
          free: 8'(free),
          has_credit: 8'(has_credit)
      };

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
      .four_vcs_i,
      .tick_i,
      .inject_i,
      .inject_data_i,
      .ready_o  (inject_ready_o),
      .output_i (state_o),
      .offer_o  (injector_offer),
      .data_o   (injector_data),
      .granted_i(grant[Port]),
      .probe_i,
      .probe_o
  );

  age_t [Ports-1:0] ages;
  always_comb begin
    request = '0;
    ages = 'x;
    if (is_wanted_i || injector_offer.flit.valid) begin
      for (int port = 0; port < Ports; port++) begin
        request[port] = port == Port ? injector_offer.request[Port] : offers_i[port].request[Port];
        ages[port]    = port == Port ? injector_offer.oldest : offers_i[port].oldest;
      end
    end
  end
  assign holds_flit_o = injector_offer.flit.valid;

  // The winner's flit, with a VC if it is a head.
  // verilator lint_off UNUSEDSIGNAL
  offer_t sent;
  offer_t [Ports-1:0] rivals;
  // verilator lint_on UNUSEDSIGNAL
  logic [$clog2(Ports)-1:0] winner, winner_q;
  logic [Ports-1:0] outside_burst;
  logic [Vcs-1:0] takes, spends;
  always_comb begin
    {sent, winner, outside_burst, takes, spends, flit, grant_o} = '0;
    rivals = 'x;
    if (request != '0) begin
      for (int port = 0; port < Ports; port++) if (grant[port]) winner |= $bits(winner)'(port);
      rivals = offers_i;
      rivals[Port] = injector_offer;
      sent = rivals[winner];
      flit = sent.flit;
      flit.valid = 1'b1;
      if (flit.head) begin
        flit.vc = vc_for(vc_set_t'(state_o.free), flit.vc_class, four_vcs_i);
        takes   = Vcs'(1) << lowest_of(vc_set_t'(free));
        if (crosses_gap(vc_set_t'(free), flit.vc_class, four_vcs_i)) takes = Vcs'(1) << past_gap(four_vcs_i);
      end else spends = Vcs'(1) << sent.flit.vc;
      grant_o = grant & ~(Ports'(1) << Port);
      if (sent.in_burst && HopCycles == 2) outside_burst = ~grant;
    end
  end

  always_ff @(posedge clk_i) begin
    bodies_barred_q <= outside_burst;
    sender_q        <= grant;
    winner_q        <= winner;
  end

  // The crossbar for data comes a cycle after the choice, where it takes one LUT a bit and is off the longest path.
  logic [Ports-1:0][FlitBits-1:0] data;
  always_comb begin
    {data, data_o} = 'x;
    if (flit_o.valid) begin
      data       = data_i;
      data[Port] = injector_data;
      data_o     = data[winner_q];
    end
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
      .Ports    (Ports),
      .Vcs      (Vcs),
      .HopCycles(HopCycles),
      .Port     (Port)
  ) vc_allocator (
      .clk_i,
      .rst_i,
      .four_vcs_i,
      .tick_i,
      .parks_i,
      .scans_i,
      .offers_i,
      .injected_i     (injector_offer.flit),
      .on_link_i      (flit_o),
      .sender_i       (sender_q),
      .free_i         (free),
      .frees_i        (frees),
      .outside_burst_i(outside_burst),
      .barred_o       (heads_barred),
      .classes_o      (classes_barred),
      .withheld_o     (withheld)
  );

  ouro_link #(
      .Depth(Depth),
      .Vcs  (Vcs)
  ) link (
      .clk_i,
      .rst_i,
      .credits_i,
      .flit_i      (flit),
      .takes_i     (takes),
      .spends_i    (spends),
      .withheld_i  (withheld),
      .has_credit_o(has_credit),
      .free_o      (free),
      .frees_o     (frees),
      .flit_o,
      .credit_i
  );
endmodule
