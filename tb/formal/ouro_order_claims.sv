// Spells out the half matrix of an ouro_order, and claims that it is an order.
module ouro_order_claims #(
    parameter int Count = 4
) (
    input  logic [Count-1:0][Count-1:0] half_i,
    output logic [Count-1:0][Count-1:0] ahead_o  // [i][j]: j comes before i
);
  logic is_transitive;
  always_comb begin
    for (int i = 0; i < Count; i++) begin
      for (int j = 0; j < Count; j++) ahead_o[i][j] = j < i ? half_i[i][j] : j > i && !half_i[j][i];
    end
    is_transitive = 1'b1;
    for (int i = 0; i < Count; i++) begin
      for (int j = 0; j < Count; j++) if (ahead_o[i][j] && (ahead_o[j] & ~ahead_o[i]) != '0) is_transitive = 1'b0;
    end
  end

  mixing_has_one_winner : `CLAIM(is_transitive);
endmodule
