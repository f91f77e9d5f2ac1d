// An ouro_endpoint whose node sends to itself, through its intake, sender, receiver and outlet: packets of any length,
// with any pauses and null beats, between beats that have no destination.
module ouro_stream_proof (
    input logic clk_i,
    input logic valid_i, has_data_i, last_i, nowhere_i, choose_i, ready_i  // all free
);
  logic rst = 1'b1;
  always_ff @(posedge clk_i) rst <= 1'b0;

  logic mark, ready, valid;
  logic [31:0] data;
  logic [3:0] keep;
  ouro_endpoint #(
      .Dimensions(1), .MaxBeats(2), .FlushCycles(2), .Nodes(1)
  ) endpoint (
      .clk_i, .rst_i(rst), .straps_i('0), .served_i('0),
      .send_valid_i(valid_i), .send_ready_o(ready), .send_data_i(32'(mark)), .send_keep_i({4{has_data_i}}),
      .send_last_i(last_i), .send_multicast_i(1'b0), .send_node_i(12'(nowhere_i)), .send_coordinates_i('0),
      .send_set_i('0), .dropped_o(),
      .receive_valid_o(valid), .receive_ready_i(ready_i), .receive_data_o(data), .receive_keep_o(keep),
      .receive_last_o(), .receive_id_o(), .receive_multicast_o(), .receive_number_o(),
      .inject_o(), .inject_data_o(), .inject_ready_i('1), .tap_i('0), .tap_data_i('0), .tap_ready_o(), .idle_o()
  );

  ouro_no_loss #(.Capacity(8)) claim (
      .clk_i, .rst_i(rst), .choose_i, .enters_i(valid_i && ready && has_data_i && !nowhere_i), .mark_o(mark),
      .leaves_i(valid && ready_i && keep[0]), .mark_i(data[0])
  );
endmodule
