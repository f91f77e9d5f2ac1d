// Collects the interleaved flits of one delivery tap, and hands on whole packets, one after another.
//
// Each VC has a ring buffer of its own that takes the longest packet, so no packet waits for the rest of another.
// Sharing these buffers between VCs or taps would deadlock.
module ouro_tap_buffer #(
    parameter int FlitBits = 32,
    parameter int SlotBits = 6    // a packet has a header and at most 2 ** SlotBits flits more
) (
    input  logic                           clk_i,
    input  logic                           rst_i,
    input  ouro_pkg::local_t               tap_i,
    input  logic [FlitBits-1:0]            tap_data_i,
    output logic [ouro_pkg::Vcs-1:0]       tap_ready_o,
    output logic [ouro_pkg::LocalBits-1:0] flit_o,       // valid from a packet's header to its tail, without a gap
    output logic [FlitBits-1:0]            data_o,
    input  logic                           ready_i,
    output logic                           idle_o
);
  localparam int Vcs = ouro_pkg::Vcs;
  localparam int PlaceBits = SlotBits + 1;

  (* no_rw_check *) logic [FlitBits:0] flits_q[Vcs<<PlaceBits];  // {tail, data}
  (* mem2reg *) logic [PlaceBits-1:0] write_places_q[Vcs];
  (* mem2reg *) logic [PlaceBits-1:0] read_places_q[Vcs];
  (* mem2reg *) logic [PlaceBits-1:0] packet_ends_q[Vcs];  // just past the newest tail

  // A tap stops when writing enters the last quarter of the ring before the one being read. By then the ring holds
  // two quarters and a flit, which is a whole packet, and the quarter has room for the flits still on their way.
  logic [Vcs-1:0] has_packet;
  for (genvar vc = 0; vc < Vcs; vc++) begin : gen_vc
    assign tap_ready_o[vc] = (write_places_q[vc][PlaceBits-1-:2] + 2'd1) != read_places_q[vc][PlaceBits-1-:2];
    assign has_packet[vc]  = packet_ends_q[vc] != read_places_q[vc];
  end

  logic valid_q, in_packet, advance, reads;
  logic [1:0] vc_q, next_vc, read_vc;
  logic [FlitBits:0] front_q;
  assign in_packet = valid_q && !front_q[FlitBits];
  assign advance   = !valid_q || ready_i;
  assign reads     = advance && has_packet != '0;
  assign read_vc   = in_packet ? vc_q : next_vc;
  assign flit_o    = {valid_q, vc_q, front_q[FlitBits]};
  assign data_o    = front_q[FlitBits-1:0];
  assign idle_o    = !valid_q && has_packet == '0;

  logic [Vcs-1:0] unused_grant;
  ouro_arbiter #(
      .Count(Vcs)
  ) arbiter (
      .clk_i,
      .rst_i,
      .request_i(has_packet),
      .grant_o  (unused_grant),
      .winner_o (next_vc),
      .taken_i  (reads && !in_packet)
  );

  logic [PlaceBits-1:0] write_place, read_place;
  assign write_place = write_places_q[tap_i.vc];
  assign read_place  = read_places_q[read_vc];

  always_ff @(posedge clk_i) begin
    if (tap_i.valid) flits_q[{tap_i.vc, write_place}] <= {tap_i.tail, tap_data_i};
    if (reads) front_q <= flits_q[{read_vc, read_place}];
  end

  always_ff @(posedge clk_i) begin
    if (tap_i.valid) begin
      write_places_q[tap_i.vc] <= write_place + 1'b1;
      if (tap_i.tail) packet_ends_q[tap_i.vc] <= write_place + 1'b1;
    end
    if (advance) valid_q <= reads;
    if (reads) begin
      read_places_q[read_vc] <= read_place + 1'b1;
      vc_q                   <= read_vc;
    end
    if (rst_i) begin
      valid_q <= 1'b0;
      for (int vc = 0; vc < Vcs; vc++) begin
        write_places_q[vc] <= '0;
        read_places_q[vc]  <= '0;
        packet_ends_q[vc]  <= '0;
      end
    end
  end
endmodule
