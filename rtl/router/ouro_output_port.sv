// Drives one link: each cycle it takes one flit, from an input port or from its own injection port.
//
// A packet holds its VC from head to tail. Inputs offer only flits that have a credit and a VC to go on.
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
  logic [Ports-1:0] request, grant, barred, favoured;
  logic [Vcs-1:0] has_credit, free;
  vc_set_t reserved;
  assign state_o = '{
          barred: port_set_t'(barred),
          favoured: port_set_t'(favoured),
          reserved: reserved,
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
      .waiting_o   (injector_waiting),
      .holds_flit_o,
      .probe_i,
      .probe_o
  );

  age_t ages[Ports];
  for (genvar port = 0; port < Ports; port++) begin : gen_rival
    assign request[port] = port == Port ? injector_requests : requests_i[port][Port];
    assign ages[port]    = port == Port ? injector_offer.flit.age : oldest_i[port];
  end
  assign grant_o = grant & ~(Ports'(1) << Port);

  // The crossbar. Data is selected by index, which takes one LUT a bit.
  offer_t sent;
  logic [$clog2(Ports)-1:0] winner;
  logic [FlitBits-1:0] sent_data;
  logic in_burst;
  always_comb begin
    {sent, winner, in_burst} = '0;
    sent_data = 'x;
    if (request != '0) begin
      for (int port = 0; port < Ports; port++) begin
        if (grant[port]) begin
          sent |= port == Port ? injector_offer : offers_i[port];
          winner |= $bits(winner)'(port);
        end
      end
      sent.flit.valid = 1'b1;
      sent_data = winner == $bits(winner)'(Port) ? injector_data : offer_data_i[winner];
      // A burst must not bar the head for which a VC stands reserved and free.
      in_burst = sent.in_burst && (reserved & vc_set_t'(free)) == '0;
    end
  end

  ouro_switch_allocator #(
      .Ports(Ports)
  ) switch_allocator (
      .clk_i,
      .rst_i,
      .request_i (request),
      .ages_i    (ages),
      .grant_o   (grant),
      .in_burst_i(in_burst),
      .barred_o  (barred)
  );

  logic sent_injected_q;
  always_ff @(posedge clk_i) sent_injected_q <= grant[Port];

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
      .sent_injected_i   (sent_injected_q),
      .waiting_i,
      .hops_i,
      .injector_waiting_i(injector_waiting),
      .injector_class_i  (injector_offer.flit.vc_class),
      .reserved_o        (reserved),
      .favoured_o        (favoured)
  );

  ouro_link #(
      .FlitBits(FlitBits),
      .Depth   (Depth),
      .Vcs     (Vcs)
  ) link (
      .clk_i,
      .rst_i,
      .credits_i,
      .flit_i      (sent.flit),
      .data_i      (sent_data),
      .has_credit_o(has_credit),
      .free_o      (free),
      .flit_o,
      .data_o,
      .credit_i
  );
endmodule
