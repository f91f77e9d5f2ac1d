// Turns a multicast into the routing flits of the worm that leaves by one port, one flit a cycle, and picks its lane.
module ouro_routing_flits #(
    parameter  int Windows = 1,
    localparam int Labels  = Windows * ouro_endpoint_pkg::WindowLabels
) (
    input  logic                          clk_i,
    input  logic                          rst_i,
    // Straps.
    input  logic [ouro_pkg::NodeBits:0]   nodes_i,
    input  logic [ouro_pkg::NodeBits-1:0] label_i,
    input  ouro_pkg::neighbour_t          neighbour_i,
    input  logic [Labels-1:0]             served_i,     // the labels that are this port's to reach
    // A new multicast, once the last has had all its flits taken.
    input  logic                          load_i,
    input  logic [Labels-1:0]             set_i,
    output logic                          needed_o,     // in the same cycle: it has a worm on this port
    output logic                          lane_o,
    output logic                          valid_o,
    output logic [31:0]                   flit_o,
    input  logic                          taken_i
);
  localparam int NodeBits = ouro_pkg::NodeBits;
  localparam int WindowLabels = ouro_endpoint_pkg::WindowLabels;

  logic high;
  assign high = neighbour_i.high;

  // The labels that a worm reaches before it wraps. No worm serves its own source.
  function automatic logic [Labels-1:0] before_wrap(input logic climbs, input logic [NodeBits-1:0] label);
    before_wrap = {Labels{1'b1}} << label;
    if (!climbs) before_wrap = ~before_wrap;
  endfunction

  // A worm that wraps starts on p, unless its first link wraps. The others take q if they start past the first
  // quarter, which shares the load.
  logic [NodeBits:0] climbed;
  always_comb begin
    needed_o = 1'b0;
    lane_o   = 1'b0;
    climbed  = '0;
    if (load_i) begin
      needed_o = neighbour_i.linked && (set_i & served_i) != '0;
      climbed  = high ? {1'b0, label_i} : nodes_i - 1'b1 - {1'b0, label_i};
      if (high ? neighbour_i.label < label_i : neighbour_i.label > label_i) lane_o = 1'b1;
      else if ((set_i & served_i & ~before_wrap(high, label_i)) == '0) lane_o = {climbed, 2'b0} >= {2'b0, nodes_i};
    end
  end

  // Masking with `served_i` after the register lets synthesis remove the bits that this port never uses.
  logic [Labels-1:0] unsent_q, unsent, candidates;
  ouro_pkg::routing_t routing;
  always_comb begin
    routing    = '0;
    unsent     = '0;
    candidates = '0;
    if (valid_o) begin
      unsent     = unsent_q & served_i;
      candidates = unsent & before_wrap(high, label_i);
      if (candidates == '0) candidates = unsent;
      for (int window = 0; window < Windows; window++) begin
        if (candidates[window*WindowLabels+:WindowLabels] != '0 && (routing.mask == '0 || !high)) begin
          routing.window = 8'(window);
          routing.mask   = candidates[window*WindowLabels+:WindowLabels];
        end
      end
      unsent       = unsent & ~(Labels'(routing.mask) << {routing.window, 4'b0});
      routing.last = unsent == '0;
    end
  end
  assign flit_o = routing;

  always_ff @(posedge clk_i) begin
    if (load_i) begin
      valid_o  <= needed_o;
      unsent_q <= set_i;
    end else if (valid_o && taken_i) begin
      valid_o  <= !routing.last;
      unsent_q <= unsent;
    end
    if (rst_i) valid_o <= 1'b0;
  end
endmodule
