// Keeps its members in an order, in which any of them can be sent to the back, and finds the first that requests.
module ouro_order #(
    parameter int Count = 4
) (
    input  logic                        clk_i,
    input  logic                        rst_i,
    input  logic [Count-1:0]            to_back_i,  // several keep their order among themselves
    input  logic [Count-1:0]            request_i,
    output logic [Count-1:0]            first_o,    // one-hot, in the same cycle
    output logic [Count-1:0][Count-1:0] ahead_o     // [i][j], for j below i only: j comes before i
);
  typedef logic [Count-1:0] set_t;

  set_t [Count-1:0] ahead_q;
  assign ahead_o = ahead_q;

  // verilator coverage_off
  function automatic set_t below(input int member);  // only elaboration runs this
    return ~(set_t'('1) << member);
  endfunction
  // verilator coverage_on

  always_comb begin
    first_o = request_i;
    if (request_i != '0) begin
      for (int i = 1; i < Count; i++) begin
        if (request_i[i]) begin
          first_o &= ahead_q[i] | ~below(i);
          if ((request_i & ahead_q[i] & below(i)) != '0) first_o[i] = 1'b0;
        end
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (to_back_i != '0) begin : reorder
      set_t [Count-1:0] ahead_d;
      ahead_d = '0;
      for (int i = 1; i < Count; i++) begin
        ahead_d[i] = (to_back_i[i] ? ahead_q[i] | ~to_back_i : ahead_q[i] & ~to_back_i) & below(i);
      end
      ahead_q <= ahead_d;
    end
    if (rst_i) ahead_q <= '0;
  end

  picks_one_request :
  assert property (@(posedge clk_i) disable iff (rst_i) request_i == '0 || $onehot(first_o));
endmodule
