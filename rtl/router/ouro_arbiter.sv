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
  function automatic logic [Bits-1:0] pairs(input logic above);
    for (int i = 0; i < Count; i++) for (int j = 0; j < Count; j++) pairs[i*Count+j] = j < i || (above && j > i);
  endfunction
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
endmodule
