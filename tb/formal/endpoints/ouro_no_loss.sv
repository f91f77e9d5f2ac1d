// Claims that what enters a queue leaves it once and in order, and that it never holds more than `Capacity`.
//
// One entry, of the prover's choice, carries a mark. What the queue does cannot depend on that, so it stands for all.
module ouro_no_loss #(
    parameter int Capacity = 8
) (
    input  logic clk_i,
    input  logic rst_i,
    input  logic choose_i,  // free
    input  logic enters_i,
    output logic mark_o,
    input  logic leaves_i,
    input  logic mark_i
);
  typedef logic [$clog2(Capacity+2)-1:0] count_t;
  count_t held_q;  // until the mark enters, all; from then on, those up to it
  logic has_entered_q, has_left_q;

  assign mark_o = choose_i && !has_entered_q;

  always_ff @(posedge clk_i) begin
    if (!has_left_q) held_q <= held_q + count_t'(enters_i && !has_entered_q) - count_t'(leaves_i);
    if (enters_i && mark_o) has_entered_q <= 1'b1;
    if (leaves_i && mark_i) has_left_q <= 1'b1;
    if (rst_i) {held_q, has_entered_q, has_left_q} <= '0;
  end

  loss_or_disorder :
  assert property (@(posedge clk_i) disable iff (rst_i)
                   !leaves_i || (mark_i == (has_entered_q && held_q == 1) && (has_left_q || held_q != 0)));
  loss_by_overflow :
  assert property (@(posedge clk_i) disable iff (rst_i) held_q <= count_t'(Capacity));
endmodule
