// A flit leaves as it came. This follows any one flit from a link, and each from the injection port beside it, from the
// router's inputs to its outputs.
`ifdef FORMAL
module ouro_flit_rules #(
    parameter int Ports    = 4,
    parameter int FlitBits = 32,
    parameter int Depth    = 4,
    parameter int Port     = 0
) (
    input logic                                        clk_i,
    input logic                                        rst_i,
    // The router's ports: this one's share, but for the links that lead out.
    input ouro_pkg::link_t                             link_i,
    input logic [FlitBits-1:0]                         link_data_i,
    input ouro_pkg::local_t                            inject_i,
    input logic [FlitBits-1:0]                         inject_data_i,
    input logic                                        inject_ready_i,
    input logic [ouro_pkg::LocalBits-1:0]              tap_i,
    input logic [FlitBits-1:0]                         tap_data_i,
    input logic [Ports*ouro_pkg::LinkBits-1:0]         links_out_i,
    input logic [Ports*FlitBits-1:0]                   links_out_data_i,
    // What is inside.
    input logic [5*ouro_pkg::Vcs-1:0]                  counts_i,
    input logic [ouro_pkg::Vcs*Depth*(FlitBits+1)-1:0] queued_i,
    input logic [ouro_pkg::Vcs*ouro_pkg::RouteBits-1:0] front_routes_i,
    input logic [ouro_pkg::Vcs-1:0]                    pops_i,
    input logic [ouro_pkg::LocalBits+FlitBits-1:0]     injected_i
);
  localparam int LinkBits = ouro_pkg::LinkBits;
  localparam int RouteBits = ouro_pkg::RouteBits;

  // {valid, vc, tail, data} of an output link.
  function automatic logic [ouro_pkg::LocalBits+FlitBits-1:0] on_link(input logic [ouro_pkg::PortBits-1:0] port);
    on_link = '0;
    for (int i = 0; i < Ports; i++) begin
      if (port == i) begin
        on_link = {links_out_i[i*LinkBits+2+:3], links_out_i[i*LinkBits], links_out_data_i[i*FlitBits+:FlitBits]};
      end
    end
  endfunction

  logic picks, watching_q, left_q;
  logic [1:0] vc_q;
  logic [4:0] ahead_q;  // flits that came before it, and are still there
  logic [FlitBits:0] flit_q, in_its_place;  // {tail, data}
  ouro_pkg::route_t route_q;
  assign picks = $anyseq;

  always_ff @(posedge clk_i) begin
    left_q  <= 1'b0;
    route_q <= front_routes_i[vc_q*RouteBits+:RouteBits];
    if (!watching_q && picks && link_i.valid) begin
      {watching_q, vc_q, flit_q} <= {1'b1, link_i.vc, link_i.tail, link_data_i};
      ahead_q <= counts_i[5*link_i.vc+:5] - 5'(pops_i[link_i.vc]);
    end else if (watching_q && pops_i[vc_q]) begin
      ahead_q <= ahead_q - 1'b1;
      if (ahead_q == '0) {watching_q, left_q} <= 2'b01;
    end
    if (rst_i) {watching_q, left_q} <= '0;
  end

  always_comb begin
    in_its_place = '0;
    for (int vc = 0; vc < ouro_pkg::Vcs; vc++) begin
      for (int place = 0; place < Depth; place++) begin
        if (vc_q == vc && ahead_q == place) in_its_place = queued_i[(vc*Depth+place)*(FlitBits+1)+:FlitBits+1];
      end
    end
    if (watching_q) integrity_in_the_queue : assert (ahead_q < counts_i[5*vc_q+:5] && in_its_place == flit_q);
    if (left_q && route_q.forward) begin
      integrity_on_the_link : assert (on_link(route_q.port) == {1'b1, vc_q[1], route_q.lane, flit_q});
    end
    if (left_q && route_q.deliver && !route_q.routing) begin
      integrity_at_the_tap : assert ({tap_i, tap_data_i} == {1'b1, vc_q, flit_q});
    end else if (left_q || !links_out_i[Port*LinkBits+7]) integrity_of_an_empty_tap : assert (tap_i == '0);
  end

  logic [ouro_pkg::LocalBits+FlitBits-1:0] accepted_q, due_q;
  always_ff @(posedge clk_i) begin
    due_q <= inject_ready_i ? accepted_q : '0;
    if (inject_ready_i) accepted_q <= inject_i.valid ? {inject_i, inject_data_i} : '0;
    if (rst_i) {accepted_q, due_q} <= '0;
  end

  always_comb begin
    integrity_in_the_injector : assert (accepted_q == (injected_i[ouro_pkg::LocalBits+FlitBits-1] ? injected_i : '0));
    if (due_q != '0) integrity_of_an_injection : assert (on_link(ouro_pkg::PortBits'(Port)) == due_q);
  end
endmodule
`endif
