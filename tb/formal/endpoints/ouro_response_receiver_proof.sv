// An ouro_response_receiver under two taps that keep the router's rules. It follows the flits of one.
module ouro_response_receiver_proof
  import ouro_pkg::*;
  import ouro_axi_pkg::*;
(
    input logic       clk_i,
    input logic [1:0] valids_i,  // free
    input logic       choose_i   // free
);
  logic rst = 1'b1;
  always_ff @(posedge clk_i) rst <= 1'b0;

  logic mark, valid, is_followed, left_mark;
  logic [1:0] valids, readies;
  logic [TapReadyCycles-1:0][1:0] was_ready_q;
  assign valids = valids_i & was_ready_q[TapReadyCycles-1];
  always_ff @(posedge clk_i) was_ready_q <= rst ? '0 : {was_ready_q[TapReadyCycles-2:0], readies};

  ouro_response_receiver #(.Ports(1), .DataBits(2), .Depth(4)) receiver (
      .clk_i, .rst_i(rst), .valids_i(valids), .flits_i({1'b1, mark, response_t'(0), 2'b00, response_t'(0)}),
      .readies_o(readies), .valid_o(valid), .tag_o(), .resp_o(), .data_o({is_followed, left_mark})
  );

  ouro_no_loss #(.Capacity(4)) claim (
      .clk_i, .rst_i(rst), .choose_i, .enters_i(valids[1]), .mark_o(mark), .leaves_i(valid && is_followed),
      .mark_i(left_mark)
  );
endmodule
