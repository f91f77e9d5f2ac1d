// An ouro_tap_buffer under any tap that keeps the router's rules. It follows the flits of one VC.
module ouro_tap_proof
  import ouro_pkg::*;
#(
    parameter bit CutsThrough = 1'b0
) (
    input logic clk_i,
    input logic valid_i, multicast_i, vc_i, tail_i, choose_i, ready_i  // all free
);
  localparam int Vcs = 2;
  localparam int RingFlits = 4;
  localparam int Turns = CutsThrough ? 8 : 4;

  logic rst = 1'b1;
  always_ff @(posedge clk_i) rst <= 1'b0;

  logic [Vcs-1:0] tap_ready, in_packet_q;
  logic [TapReadyCycles-1:0][Vcs-1:0] was_ready_q;
  tap_t tap;
  assign tap = '{valid: valid_i && was_ready_q[TapReadyCycles-1][vc_i], multicast: multicast_i, vc: vc_t'(vc_i),
                 tail: tail_i || in_packet_q[vc_i]};
  always_ff @(posedge clk_i) begin
    was_ready_q <= {was_ready_q[TapReadyCycles-2:0], tap_ready};
    if (tap.valid) in_packet_q[vc_i] <= !tap.tail;
    if (rst) {was_ready_q, in_packet_q} <= '0;
  end

  logic mark, valid, left_vc, left_mark;
  ouro_tap_buffer #(
      .FlitBits(2), .Vcs(Vcs), .MaxBeats(1), .CutsThrough(CutsThrough), .Turns(Turns), .SpareFlits(0)
  ) buffer (
      .clk_i, .rst_i(rst), .tap_i(tap), .tap_data_i({vc_i, mark}), .tap_ready_o(tap_ready),
      .valid_o(valid), .ready_i, .data_o({left_vc, left_mark}), .multicast_o(), .tail_o(), .idle_o()
  );

  ouro_no_loss #(.Capacity(5)) claim (
      .clk_i, .rst_i(rst), .choose_i, .enters_i(tap.valid && vc_i), .mark_o(mark),
      .leaves_i(valid && ready_i && left_vc), .mark_i(left_mark)
  );

  // What the state means, which spares the prover from finding it out.
  typedef logic [3:0] count_t;
  logic is_sound, is_marked;
  count_t shown;
  assign shown     = count_t'(valid && left_vc);
  assign is_marked = claim.has_entered_q && !claim.has_left_q;

  always_comb begin
    is_sound = $clog2(Turns)'(buffer.order.front + buffer.turns) == buffer.order.back && buffer.turns <= Turns;
    is_sound &= claim.has_entered_q ? claim.has_left_q == (claim.held_q == 0) : !claim.has_left_q;
    is_sound &= claim.has_entered_q ? claim.held_q <= buffer.fills_q[1] + shown
                                    : claim.held_q == buffer.fills_q[1] + shown;
    is_sound &= CutsThrough || buffer.is_early_q == '0;
    if (shown != 0) is_sound &= left_mark == (is_marked && claim.held_q == 1);

    for (int vc = 0; vc < Vcs; vc++) begin
      automatic count_t tails = 0, turns = 0;
      automatic logic ends_in_tail = 1'b1;
      is_sound &= buffer.fronts_q[vc][0] == vc[0] && buffer.fills_q[vc] <= RingFlits;
      is_sound &= 3'(buffer.fronts_q[vc] + Vcs * buffer.fills_q[vc]) == buffer.backs_q[vc];
      for (int place = 0; place < RingFlits; place++) begin
        automatic logic [2:0] flit = buffer.flits_q[3'(buffer.fronts_q[vc]+Vcs*place)];  // {tail, VC, mark}
        if (place < buffer.fills_q[vc]) begin
          tails += count_t'(flit[2]);
          ends_in_tail = flit[2];
          is_sound &= flit[1] == vc[0];
          if (vc == 1) is_sound &= flit[0] == (is_marked && claim.held_q == place + 1 + shown);
        end
      end
      for (int place = 0; place < Turns; place++) begin
        automatic logic ring = buffer.order.entries_q[$clog2(Turns)'(buffer.order.front+place)][0];
        if (place < buffer.turns && ring == vc[0]) turns += 1;
      end
      if (buffer.is_early_q[vc] && turns != 0) is_sound &= !ends_in_tail;
      is_sound &= tails + count_t'(buffer.is_early_q[vc])
                  == turns + count_t'(buffer.in_packet && buffer.turn_q.ring == vc[0]);
    end
  end

  invariant :
  assert property (@(posedge clk_i) disable iff (rst) is_sound);
endmodule
