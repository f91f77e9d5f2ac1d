// Takes packets from an AXI4-Stream, writes them to two slots in turn, and offers each once it is whole and sound.
//
// A faulty packet is taken to its end and dropped, so the network never sees part of one.
module ouro_intake #(
    parameter  int FlitBits    = 32,
    parameter  int MaxBeats    = 64,
    parameter  int Labels      = 16,
    localparam int SlotBits    = ouro_endpoint_pkg::slot_bits_of(MaxBeats),
    localparam int AddressBits = ouro_endpoint_pkg::AddressBits,
    localparam int FaultBits   = ouro_endpoint_pkg::FaultBits
) (
    input  logic                   clk_i,
    input  logic                   rst_i,
    input  logic                   valid_i,
    output logic                   ready_o,
    input  logic [FlitBits-1:0]    data_i,
    input  logic [FlitBits/8-1:0]  keep_i,
    input  logic                   last_i,
    input  logic                   multicast_i,
    input  logic                   exists_i,
    input  logic [AddressBits-1:0] destination_i,
    input  logic [Labels-1:0]      set_i,
    output logic [FaultBits-1:0]   dropped_o,
    // The payload, as flits.
    output logic                   write_o,
    output logic [SlotBits:0]      write_address_o,
    output logic [FlitBits-1:0]    write_data_o,
    // The whole packet. Taking it promises that the other slot has been read.
    output logic                   whole_o,
    input  logic                   taken_i,
    output logic                   slot_o,
    output logic [SlotBits:0]      flits_o,
    output logic                   padded_o,
    output logic                   multicast_o,
    output logic [AddressBits-1:0] destination_o,
    output logic [Labels-1:0]      set_o
);
  localparam int Bytes = FlitBits / 8;

  function automatic logic [7:0] unused_bytes(input logic [Bytes-1:0] keep);
    unused_bytes = '0;
    for (int i = 1; i < Bytes; i++) if (keep[i-1]) unused_bytes = 8'(Bytes - i);
  endfunction

  logic in_packet_q, has_data, is_full;
  logic [SlotBits:0] count_q, count;
  logic [FaultBits-1:0] faults_q, faults;
  assign has_data = keep_i[0];
  assign is_full  = keep_i[Bytes-1];
  assign count    = count_q + (SlotBits + 1)'(has_data);

  always_comb begin
    faults       = faults_q;
    write_data_o = data_i;
    if (valid_i) begin
      if (!in_packet_q && (multicast_i ? set_i == '0 : !exists_i)) faults[0] = 1'b1;
      if (has_data && count_q == (SlotBits + 1)'(MaxBeats)) faults[1] = 1'b1;
      if (((keep_i >> 1) & ~keep_i) != '0 || !(is_full || last_i)) faults[2] = 1'b1;
      if (!is_full) write_data_o[FlitBits-1-:8] = unused_bytes(keep_i);
    end
  end

  assign ready_o         = !whole_o || taken_i;
  assign write_o         = valid_i && ready_o && has_data;
  assign write_address_o = {!slot_o, count_q[SlotBits-1:0]};

  always_ff @(posedge clk_i) begin
    dropped_o <= '0;
    if (taken_i) whole_o <= 1'b0;
    if (valid_i && ready_o) begin
      in_packet_q <= !last_i;
      count_q     <= last_i ? '0 : count;
      faults_q    <= last_i ? '0 : faults;
      flits_o     <= count;
      padded_o    <= has_data && !is_full;
      if (!in_packet_q) begin
        multicast_o   <= multicast_i;
        destination_o <= destination_i;
        set_o         <= set_i;
      end
      if (last_i) dropped_o <= faults;
      if (last_i && faults == '0) begin
        whole_o <= 1'b1;
        slot_o  <= !slot_o;
      end
    end
    if (rst_i) begin
      in_packet_q <= 1'b0;
      count_q     <= '0;
      faults_q    <= '0;
      dropped_o   <= '0;
      whole_o     <= 1'b0;
      slot_o      <= 1'b0;
    end
  end
endmodule
