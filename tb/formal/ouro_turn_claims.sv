// Each turn at an output ends, whatever the traffic and the neighbours do.
//
// Its rank falls in every cycle in which the router holds a flit, until the next class has the turn.
module ouro_turn_claims
  import ouro_pkg::*;
  import ouro_router_pkg::*;
  import ouro_proof_pkg::*;
#(
    parameter int Ports     = 4,
    parameter int Vcs       = 6,
    parameter int HopCycles = 2,
    parameter int Port      = 0
) (
    input  head_t [Ports-1:0][Vcs-1:0]              heads_i,      // by rival
    input  logic  [Ports-1:0][Ports-1:0][Ports-1:0] ahead_i,      // [output][rival]: those that come before it
    output logic                                    is_over_o,    // its rival has taken a VC of its class
    output logic                                    is_guarded_o  // a VC of its class is free, and only for its rival
);
  class_e vc_class;
  phase_e phase;
  logic [Ports-1:0] rival;
  vc_set_t vcs;
  flit_t on_link;
  logic has_vc, takes_turns;
  assign vc_class = `OUT(Port).vc_allocator.class_q;
  assign phase    = `OUT(Port).vc_allocator.phase_q;
  assign rival    = `OUT(Port).vc_allocator.inputs_q[0];
  assign vcs      = vcs_of(vc_class, `ROUTER.four_vcs_q);
  assign on_link  = `ROUTER.link_o[Port].flit;
  assign has_vc   = (vcs & `OUT(Port).free) != '0;

  logic is_of_its_class;
  assign is_of_its_class = HopCycles == 2 ? (vcs & vc_set_t'(1) << on_link.vc) != '0 : on_link.vc_class == vc_class;
  assign is_over_o = phase == Served || (on_link.head && (`OUT(Port).sender_q & rival) != '0 && is_of_its_class);
  assign is_guarded_o = phase == Reserved && has_vc && `OUT(Port).heads_barred == ~rival
                        && (HopCycles == 2 || `OUT(Port).classes_barred == ~(class_set_t'(1) << vc_class));

  always_comb begin
    takes_turns = phase inside {Looking, Served} || (phase == Reserved && !`OUT(Port).vc_allocator.parked_q[vc_class]);
    for (int c = 0; c < Classes; c++) takes_turns &= $onehot(`OUT(Port).vc_allocator.inputs_q[c]);
  end
  starvation_takes_turns : `CLAIM(takes_turns);

  // The head that the scan found.
  vc_t found_q;
  always_ff @(posedge `ROUTER.clk_i) if (phase == Looking) found_q <= rival[Port] ? '0 : `ROUTER.scanned_vc;

  logic [$clog2(TickCycles):0] to_tick;
  assign to_tick = `ROUTER.tick_q ? 0 : TickCycles - `ROUTER.cycles_q;

  // A turn only ever moves down these. While it is Exposed, a VC is free and the others are not yet barred.
  typedef enum logic [2:0] {Over, Guarded, Dry, Exposed, Scanning} stage_e;
  stage_e stage, stage_q;
  always_comb begin
    if (is_over_o) stage = Over;
    else if (phase == Looking) stage = Scanning;
    else stage = is_guarded_o ? Guarded : has_vc ? Exposed : Dry;
  end

  // The clock ends any stage but Guarded.
  logic [$clog2(ParkTicks)+$bits(to_tick)-1:0] to_parking, to_parking_q;
  logic counts_q;
  class_e class_q;
  logic goes_on;
  assign to_parking = {~`ROUTER.ticks_q, to_tick};
  assign goes_on    = counts_q && vc_class == class_q;
  always_ff @(posedge `ROUTER.clk_i) begin
    {stage_q, to_parking_q, class_q} <= {stage, to_parking, vc_class};
    counts_q <= `ROUTER.holds_flits && !`ROUTER.rst_i;
  end
  starvation_ends_each_stage :
  `CLAIM(!goes_on || stage < stage_q || (stage == stage_q && (stage == Guarded || to_parking < to_parking_q)));

  // While Guarded the head can move. So a flit that is ahead of it goes, or its input loses an output: at first for its
  // youth, and once it is as old as can be, at most once to each rival. Or its input's choice comes nearer to it.
  for (genvar port = 0; port < Ports; port++) begin : gen_rival
    head_t head;
    shares_t shares_q;
    detour_t detour_q;
    logic [$bits(age_t)+$bits(to_tick):0] youth, youth_q;
    logic [Ports-1:0][Ports-1:0] ahead, ahead_q;
    always_comb begin
      head  = heads_i[port][found_q];
      youth = head.age == '1 ? head.oldest != '1 : {~head.age, to_tick, 1'b1};
      for (int out = 0; out < Ports; out++) begin
        ahead[out] = (port == Port ? out == Port : out != port) ? ahead_i[out][port] : '0;
      end
    end
    always_ff @(posedge `ROUTER.clk_i) begin
      {shares_q, youth_q, detour_q, ahead_q} <= {head.ahead, youth, head.detour, ahead};
    end

    starvation_reserves_for_a_head :
    `CLAIM(!rival[port] || phase != Reserved || is_over_o || (found_q < Vcs && waits_for(head, Port, vc_class)));
    starvation_ends_a_guard :
    `CLAIM(!(goes_on && rival[port] && stage == Guarded && stage_q == Guarded)
           || (head.ahead != shares_q ? none_grows(shares_q, head.ahead)
               : youth != '0 || youth_q != '0 ? youth < youth_q
               : head.detour != detour_q ? head.detour < detour_q : ahead != ahead_q && (ahead & ~ahead_q) == '0));
  end
endmodule
