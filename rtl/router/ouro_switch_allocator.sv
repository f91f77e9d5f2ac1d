// Grants one output to the input with the oldest packet, and among equals to the one that was served longest ago.
//
// Ages stop at a greatest value, so they overrule that order only for a while.
module ouro_switch_allocator
  import ouro_pkg::*;
#(
    parameter int Ports = 4
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic [Ports-1:0] request_i,
    input  age_t [Ports-1:0] ages_i,
    output logic [Ports-1:0] grant_o     // one-hot, in the same cycle
);
  logic [Ports-1:0][Ports-1:0] ahead;
  logic [Ports-1:0] unused_first;
  ouro_order #(
      .Count(Ports)
  ) order (
      .clk_i,
      .rst_i,
      .to_back_i(grant_o),
      .request_i('0),
      .first_o  (unused_first),
      .ahead_o  (ahead)
  );

  // Bit by bit, since a comparator would take a carry chain and twice the LUTs.
  function automatic logic goes_first(input age_t age, input age_t other, input logic among_equals);
    logic first = among_equals;
    for (int b = 0; b < $bits(age_t); b++) first = age[b] == other[b] ? first : age[b];
    return first;
  endfunction

  always_comb begin
    grant_o = request_i;
    if (request_i != '0) begin
      for (int i = 1; i < Ports; i++) begin
        for (int j = 0; j < i; j++) begin
          if (request_i[i] && request_i[j]) begin
            if (goes_first(ages_i[j], ages_i[i], ahead[i][j])) grant_o[i] = 1'b0;
            else grant_o[j] = 1'b0;
          end
        end
      end
    end
  end

  grants_one_request :
  assert property (@(posedge clk_i) disable iff (rst_i) request_i == '0 || $onehot(grant_o));
endmodule
