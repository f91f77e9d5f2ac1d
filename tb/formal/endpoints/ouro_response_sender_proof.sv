// Read data through an ouro_response_sender whose port stalls at will. The answers to writes come in between.
module ouro_response_sender_proof
  import ouro_pkg::*;
  import ouro_axi_pkg::*;
(
    input logic clk_i,
    input logic read_i, last_i, write_i, ready_i, choose_i  // all free
);
  localparam response_t Write = '{tag: '{write: 1'b1, slot: '0}, default: '0};

  logic rst = 1'b1;
  always_ff @(posedge clk_i) rst <= 1'b0;

  logic mark, read_ready, left_mark;
  inject_t [2:0] inject;
  response_t response;
  ouro_response_sender #(.Dimensions(1), .DataBits(1)) sender (
      .clk_i, .rst_i(rst), .place_i('0),
      .read_valid_i(read_i && read_ready), .read_ready_o(read_ready), .read_i('0), .read_data_i(mark),
      .read_last_i(last_i), .write_valid_i(write_i), .write_ready_o(), .write_i(Write),
      .inject_o(inject), .inject_data_o({left_mark, response}), .inject_ready_i({3{ready_i}})
  );

  ouro_no_loss #(.Capacity(5)) claim (
      .clk_i, .rst_i(rst), .choose_i, .enters_i(read_i && read_ready), .mark_o(mark),
      .leaves_i(inject[2].valid && ready_i && !response.tag.write), .mark_i(left_mark)
  );
endmodule
