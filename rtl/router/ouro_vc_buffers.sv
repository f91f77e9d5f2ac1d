// A FIFO for each VC of a link, each for one packet at a time. One flit may be pushed and one popped in a cycle.
//
// The flits share one RAM with one read port. Credits keep a FIFO from overflowing.
module ouro_vc_buffers
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter int FlitBits = 32,
    parameter int Depth    = 8,
    parameter int Vcs      = 6
) (
    input  logic                clk_i,
    input  logic                rst_i,
    // verilator lint_off UNUSEDSIGNAL
    input  flit_t               push_i,
    // verilator lint_on UNUSEDSIGNAL
    input  logic [FlitBits-1:0] data_i,
    output logic [Vcs-1:0]      occupied_o,
    output logic [Vcs-1:0]      passing_o,     // the packet's head has come, and its tail has not left
    output logic [Vcs-1:0]      holds_one_o,   // of those that are occupied
    // The front flit of one VC, in the same cycle.
    input  logic [Vcs-1:0]      read_i,        // one-hot
    output vc_t                 vc_o,
    output logic [FlitBits-1:0] data_o,
    output logic                tail_o,
    output logic                ends_burst_o,
    output logic                ends_turn_o,
    input  logic                pop_i,
    // For the probe.
    input  logic                probe_i,
    output logic [Vcs-1:0]      tails_o
);
  localparam int SlotBits = Depth > 1 ? $clog2(Depth) : 1;  // at 0, Verilator stops before the router says why
  localparam int VcBits = Vcs > 1 ? $clog2(Vcs) : 1;
  typedef logic [SlotBits-1:0] slot_t;
  typedef logic [$clog2(TurnFlits)-1:0] count_t;

  logic [FlitBits-1:0] data_q[1<<(SlotBits+VcBits)];
  count_t [Vcs-1:0] left_q;  // flits of the packet that have left; its low bits are the front slot
  slot_t [Vcs-1:0] back_q;  // the newest flit's slot
  logic [Vcs-1:0] occupied_q, has_tail_q;
  assign occupied_o = occupied_q;
  assign passing_o  = occupied_q | ~has_tail_q;

  function automatic logic holds_one(input int vc);
    return slot_t'(left_q[vc]) == back_q[vc];
  endfunction

  always_comb for (int vc = 0; vc < Vcs; vc++) holds_one_o[vc] = holds_one(vc);

  count_t left;
  always_comb begin
    vc_o = '0;
    {left, tail_o, ends_burst_o, ends_turn_o, data_o} = 'x;
    if (occupied_q != '0) begin
      for (int vc = 0; vc < Vcs; vc++) if (read_i[vc]) vc_o |= vc_t'(vc);
      for (int vc = 0; vc < Vcs; vc++) if (vc_o == vc_t'(vc)) tail_o = has_tail_q[vc] && holds_one(vc);
      left = left_q[VcBits'(vc_o)];
      ends_burst_o = left[$clog2(BurstFlits)-1:0] == '1;
      ends_turn_o = left == '1;
      data_o = data_q[{slot_t'(left), VcBits'(vc_o)}];
    end
  end

  always_comb begin
    tails_o = 'x;
    if (probe_i) for (int vc = 0; vc < Vcs; vc++) tails_o[vc] = has_tail_q[vc] && holds_one(vc);
  end

  // `pop_i` and `read_i` come late in the cycle. Spelled out VC by VC, they only enable flip-flops.
  always_ff @(posedge clk_i) begin
    if (pop_i) begin
      for (int vc = 0; vc < Vcs; vc++) begin
        if (read_i[vc]) begin
          left_q[vc]     <= tail_o ? '0 : left + 1'b1;
          occupied_q[vc] <= !holds_one(vc);
        end
      end
    end
    if (push_i.valid) begin : push
      slot_t back;
      back = push_i.head ? '0 : back_q[VcBits'(push_i.vc)] + 1'b1;
      data_q[{back, VcBits'(push_i.vc)}] <= data_i;
      for (int vc = 0; vc < Vcs; vc++) begin
        if (push_i.vc == vc_t'(vc)) begin
          back_q[vc]     <= back;
          occupied_q[vc] <= 1'b1;
          has_tail_q[vc] <= push_i.tail;
        end
      end
    end
    if (rst_i) begin
      {occupied_q, left_q} <= '0;
      has_tail_q           <= '1;
    end
  end

  a_head_finds_its_vc_empty :
  assert property (@(posedge clk_i) disable iff (rst_i) !push_i.head || !occupied_q[VcBits'(push_i.vc)]);
  pops_only_what_it_holds :
  assert property (@(posedge clk_i) disable iff (rst_i) !pop_i || (read_i & occupied_q) != '0);
endmodule
