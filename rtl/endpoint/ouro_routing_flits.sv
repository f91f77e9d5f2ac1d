// Turns a multicast into the routing flits of the worm that leaves by one port, one flit a cycle.
module ouro_routing_flits
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter  int  Labels = WindowLabels,
    localparam type set_t  = logic [Labels-1:0]
) (
    input  logic       clk_i,
    input  logic       rst_i,
    // Straps.
    input  node_t      node_i,
    input  node_t      label_i,
    input  neighbour_t neighbour_i,
    input  set_t       served_i,     // the labels that are this port's to reach
    // A new multicast, once the last has had all its flits taken.
    input  logic       load_i,
    input  set_t       set_i,
    output logic       needed_o,     // in the same cycle: it has a worm on this port
    output logic       in_q_o,       // and none of its labels wraps beyond the first link
    output logic       valid_o,
    output routing_t   flit_o,
    input  logic       taken_i
);
  // The labels that a worm reaches before it wraps. No worm serves its own source.
  function automatic set_t before_wrap(input logic climbs, input node_t label);
    set_t above = {Labels{1'b1}} << label;
    return climbs ? above : ~above;
  endfunction

  logic high, link_wraps;
  assign high       = neighbour_i.high;
  assign link_wraps = high ? neighbour_i.label < label_i : neighbour_i.label > label_i;

  always_comb begin
    needed_o = 1'b0;
    in_q_o   = 1'b0;
    if (load_i) begin
      needed_o = neighbour_i.linked && (set_i & served_i) != '0;
      in_q_o   = link_wraps || (set_i & served_i & ~before_wrap(high, label_i)) == '0;
    end
  end

  // Masking with `served_i` after the register lets synthesis remove the bits that this port never uses.
  logic valid_q;
  set_t unsent_d, unsent_q;
  logic [Labels/WindowLabels-1:0][WindowLabels-1:0] candidates;
  assign valid_o = valid_q;

  always_comb begin
    flit_o     = '0;
    unsent_d   = '0;
    candidates = '0;
    if (valid_q) begin
      unsent_d   = unsent_q & served_i;
      candidates = unsent_d & before_wrap(high, label_i);
      if (candidates == '0) candidates = unsent_d;
      for (int window = 0; window < Labels / WindowLabels; window++) begin
        if (candidates[window] != '0 && (flit_o.mask == '0 || !high)) begin
          flit_o.window = 8'(window);
          flit_o.mask   = candidates[window];
        end
      end
      unsent_d &= ~(set_t'(flit_o.mask) << {flit_o.window, 4'b0});
      flit_o.last = unsent_d == '0;
      flit_o.flow = flow_of(node_i);
    end
  end

  always_ff @(posedge clk_i) begin
    if (load_i) begin
      valid_q  <= needed_o;
      unsent_q <= set_i;
    end else if (valid_q && taken_i) begin
      valid_q  <= !flit_o.last;
      unsent_q <= unsent_d;
    end
    if (rst_i) valid_q <= 1'b0;
  end
endmodule
