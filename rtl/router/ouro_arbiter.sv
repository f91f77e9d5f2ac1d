// Round-robin arbiter: a steady request waits for at most Count-1 other grants that are taken.
module ouro_arbiter #(
    parameter int Count = 4
) (
    input  logic                     clk_i,
    input  logic                     rst_i,
    input  logic [Count-1:0]         request_i,
    output logic [$clog2(Count)-1:0] winner_o,   // in the same cycle; 0 without a request
    input  logic                     taken_i     // the grant was used, so the turn passes on
);
  logic [Count-1:0] after_winner_q, candidates;

  always_comb begin
    candidates = '0;
    winner_o   = '0;
    if (request_i != '0) begin
      candidates = request_i & after_winner_q;
      if (candidates == '0) candidates = request_i;
      for (int i = Count - 1; i >= 0; i--) if (candidates[i]) winner_o = $clog2(Count)'(i);
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) after_winner_q <= '0;
    else if (taken_i) after_winner_q <= {{Count - 1{1'b1}}, 1'b0} << winner_o;
  end
endmodule
