// Drives a subordinate's AR or AW channel. For an AXI4-Lite device it gives each beat of a burst its own address.
module ouro_axi_issuer
  import ouro_axi_pkg::*;
#(
    parameter int AddressBits = 32,
    parameter bit Lite        = 1'b0
) (
    input  logic                   clk_i,
    input  logic                   rst_i,
    output logic                   ready_o,
    input  logic                   load_i,     // only while ready
    input  logic [AddressBits-1:0] address_i,
    input  burst_t                 burst_i,
    output logic                   valid_o,
    input  logic                   ready_i,
    output logic [AddressBits-1:0] address_o,
    output burst_t                 burst_o
);
  typedef logic [PageBits-1:0] in_page_t;

  function automatic in_page_t after(input in_page_t address, input logic [3:0] len, input logic [2:0] size,
                                     input burst_e kind);
    in_page_t next = (address | ~({PageBits{1'b1}} << size)) + 1'b1;
    in_page_t moving = kind == Fixed ? '0 : kind == Wrap ? in_page_t'(len) << size : '1;
    return (address & ~moving) | (next & moving);
  endfunction

  logic valid_q, is_last;
  logic [AddressBits-1:0] address_q;
  burst_t burst_q;
  logic [7:0] beat_q;

  assign is_last   = !Lite || beat_q == burst_q.len;
  assign ready_o   = !valid_q || (ready_i && is_last);
  assign valid_o   = valid_q;
  assign address_o = address_q;

  always_comb begin
    burst_o = burst_q;
    if (Lite) {burst_o.len, burst_o.kind} = {8'd0, Increment};
  end

  always_ff @(posedge clk_i) begin
    if (ready_o) valid_q <= load_i;
    if (load_i) begin
      {address_q, burst_q, beat_q} <= {address_i, burst_i, 8'd0};
    end else if (Lite && valid_q && ready_i) begin
      address_q[PageBits-1:0] <= after(in_page_t'(address_q), burst_q.len[3:0], burst_q.size, burst_q.kind);
      beat_q                  <= beat_q + 1'b1;
    end
    if (rst_i) {valid_q, address_q, burst_q, beat_q} <= '0;
  end
endmodule
