// Grants the request that was served longest ago. Whenever it is raised, even only now and then, a request loses at
// most once to each other before it wins.
module ouro_arbiter #(
    parameter int Count = 4
) (
    input  logic                     clk_i,
    input  logic                     rst_i,
    input  logic [Count-1:0]         request_i,
    output logic [Count-1:0]         grant_o,    // one-hot, in the same cycle
    output logic [$clog2(Count)-1:0] winner_o,   // the index of that bit
    input  logic                     taken_i     // the grant was used, so the winner goes to the back
);
  localparam int Bits = Count * Count;

  // Bit Count * i + j is set for each j below i and, with `above`, for each j above it.
  // Elaboration runs this, so no simulation can cover it.
  // verilator coverage_off
  function automatic logic [Bits-1:0] pairs(input logic above);
    for (int i = 0; i < Count; i++) for (int j = 0; j < Count; j++) pairs[i*Count+j] = j < i || (above && j > i);
  endfunction
  // verilator coverage_on
  localparam logic [Bits-1:0] LowestFirst = pairs(1'b0);
  localparam logic [Bits-1:0] AllOthers = pairs(1'b1);
  localparam logic [Bits-1:0] FirstRow = Bits'({Count{1'b1}});

  // Row i holds the requests that go before request i.
  logic [Bits-1:0] before_q;

  always_comb begin
    grant_o  = '0;
    winner_o = '0;
    if (request_i != '0) begin
      for (int i = 0; i < Count; i++) grant_o[i] = request_i[i] && (request_i & before_q[i*Count+:Count]) == '0;
      for (int i = 1; i < Count; i++) winner_o |= grant_o[i] ? $clog2(Count)'(i) : '0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (taken_i) before_q <= (before_q | FirstRow << winner_o * Count) & ~{Count{grant_o}} & AllOthers;
    if (rst_i) before_q <= LowestFirst;
  end

`ifdef FORMAL
  logic [Bits-1:0] lost_q;  // row i holds those that request i has lost to since it last won
  logic is_order, losers_go_first, loses_again;

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Count; i++) begin
      if (taken_i && request_i[i]) lost_q[i*Count+:Count] <= grant_o[i] ? '0 : lost_q[i*Count+:Count] | grant_o;
    end
    if (rst_i) lost_q <= '0;
  end

  always_comb begin
    {is_order, losers_go_first, loses_again} = 3'b110;
    for (int i = 0; i < Count; i++) begin
      loses_again |= request_i[i] && (lost_q[i*Count+:Count] & grant_o) != '0;
      for (int j = 0; j < Count; j++) begin
        losers_go_first &= !lost_q[i*Count+j] || before_q[j*Count+i];
        is_order &= before_q[i*Count+j] == (i != j && !before_q[j*Count+i]);
        if (before_q[i*Count+j]) is_order &= (before_q[j*Count+:Count] & ~before_q[i*Count+:Count]) == '0;
      end
    end
    starvation_of_a_request : assert (!loses_again);
    starvation_of_all : assert (request_i == '0 ? !taken_i : grant_o == Count'(1) << winner_o && request_i[winner_o]);
    invariant_of_the_order : assert (is_order && losers_go_first);
  end
`endif
endmodule
