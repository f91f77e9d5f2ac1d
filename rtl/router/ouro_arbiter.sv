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
  logic [Count-1:0][Count-1:0] unused_order;
  ouro_order #(
      .Count(Count)
  ) order (
      .clk_i,
      .rst_i,
      .to_back_i(taken_i ? grant_o : '0),
      .request_i,
      .first_o  (grant_o),
      .ahead_o  (unused_order)
  );

  always_comb begin
    winner_o = '0;
    for (int i = 1; i < Count; i++) winner_o |= grant_o[i] ? $bits(winner_o)'(i) : '0;
  end
endmodule
