// A RAM with an AXI4-Lite port.
module soc_ram #(
    parameter int    Bytes = 4096,
    parameter string Image = ""
) (
    input  logic        aclk, aresetn,
    input  logic        awvalid, wvalid, bready, arvalid, rready,
    output logic        awready, wready, bvalid, arready, rvalid,
    input  logic [31:0] awaddr, wdata, araddr,
    input  logic [3:0]  wstrb,
    output logic [31:0] rdata
);
  logic [31:0] words_q[Bytes/4];
  initial if (Image != "") $readmemh(Image, words_q);

  assign awready = awvalid && wvalid && (!bvalid || bready);
  assign wready  = awready;
  assign arready = !rvalid || rready;

  always_ff @(posedge aclk) begin
    for (int lane = 0; lane < 4; lane++) begin
      if (wready && wstrb[lane]) words_q[awaddr[$clog2(Bytes)-1:2]][8*lane+:8] <= wdata[8*lane+:8];
    end
    if (arready) rdata <= words_q[araddr[$clog2(Bytes)-1:2]];
    bvalid <= aresetn && (wready || (bvalid && !bready));
    rvalid <= aresetn && (arready ? arvalid : rvalid);
  end
endmodule
