// Five PicoRV32 cores with a RAM each, and a controller, on a 3x2 ouro_axi_torus. `scripts/soc` runs it.
//
// Node n's subordinate answers at n * 16 MiB, which is the default map. Cores and devices speak AXI4-Lite. Only the
// controller's DMA engine speaks AXI4.
module soc;
  localparam int Nodes = 6;
  localparam int Cores = 5;  // the last node has the controller
  localparam int RamBytes = 8192;

  logic aclk = 1'b0, aresetn = 1'b0;
  always #5 aclk <= !aclk;
  always_ff @(posedge aclk) aresetn <= 1'b1;

  typedef logic [Nodes-1:0] flags_t;
  flags_t s_axi_awvalid, s_axi_awready, s_axi_wvalid, s_axi_wready, s_axi_bvalid, s_axi_bready;
  flags_t s_axi_arvalid, s_axi_arready, s_axi_rvalid, s_axi_rready, s_axi_rlast;
  flags_t m_axi_awvalid, m_axi_awready, m_axi_wvalid, m_axi_wready, m_axi_bvalid, m_axi_bready;
  flags_t m_axi_arvalid, m_axi_arready, m_axi_rvalid, m_axi_rready;
  logic [Nodes-1:0][31:0] s_axi_awaddr, s_axi_wdata, s_axi_araddr, s_axi_rdata;
  logic [Nodes-1:0][31:0] m_axi_awaddr, m_axi_wdata, m_axi_araddr, m_axi_rdata;
  logic [Nodes-1:0][3:0] s_axi_wstrb, m_axi_wstrb;
  logic [Nodes-1:0][1:0] s_axi_bresp;
  logic [Nodes-1:0][Nodes:0] s_axi_awuser;
  logic [7:0] dma_len;
  flags_t running;

  ouro_axi_torus #(
      .SizeX(3), .SizeY(2), .LiteManagers(6'b011111), .LiteSubordinates(6'b111111)
  ) torus (
      // The DMA engine's bursts are of whole words, at rising addresses. The cores' ports ignore these.
      .s_axi_awlen({Nodes{dma_len}}), .s_axi_awsize({Nodes{3'd2}}), .s_axi_awburst({Nodes{2'b01}}),
      .s_axi_arlen({Nodes{dma_len}}), .s_axi_arsize({Nodes{3'd2}}), .s_axi_arburst({Nodes{2'b01}}),
      .s_axi_wlast(s_axi_rlast),
      // What nobody here uses.
      .s_axi_awid('0), .s_axi_awcache('0), .s_axi_awprot('0), .s_axi_arid('0), .s_axi_arcache('0), .s_axi_arprot('0),
      .m_axi_bid('0), .m_axi_bresp('0), .m_axi_rid('0), .m_axi_rresp('0), .m_axi_rlast('0),
      .s_axi_bid(), .s_axi_rid(), .s_axi_rresp(), .m_axi_wlast(),
      .m_axi_awid(), .m_axi_awlen(), .m_axi_awsize(), .m_axi_awburst(), .m_axi_awcache(), .m_axi_awprot(),
      .m_axi_arid(), .m_axi_arlen(), .m_axi_arsize(), .m_axi_arburst(), .m_axi_arcache(), .m_axi_arprot(),
      .*
  );

  for (genvar node = 0; node < Cores; node++) begin : gen_core
    assign s_axi_awuser[node] = '0;
    // verilator lint_off PINMISSING
    picorv32_axi #(
        .ENABLE_MUL(1), .ENABLE_DIV(1), .PROGADDR_RESET(node << 24), .STACKADDR((node << 24) + RamBytes)
    ) core (
        .clk(aclk), .resetn(aresetn && running[node]),
        .mem_axi_awvalid(s_axi_awvalid[node]), .mem_axi_awready(s_axi_awready[node]),
        .mem_axi_awaddr(s_axi_awaddr[node]),
        .mem_axi_wvalid(s_axi_wvalid[node]), .mem_axi_wready(s_axi_wready[node]),
        .mem_axi_wdata(s_axi_wdata[node]), .mem_axi_wstrb(s_axi_wstrb[node]),
        .mem_axi_bvalid(s_axi_bvalid[node]), .mem_axi_bready(s_axi_bready[node]),
        .mem_axi_arvalid(s_axi_arvalid[node]), .mem_axi_arready(s_axi_arready[node]),
        .mem_axi_araddr(s_axi_araddr[node]),
        .mem_axi_rvalid(s_axi_rvalid[node]), .mem_axi_rready(s_axi_rready[node]), .mem_axi_rdata(s_axi_rdata[node])
    );
    // verilator lint_on PINMISSING
  end

  // Only node 0's RAM starts with a program. The controller's registers are the first words of its RAM.
  for (genvar node = 0; node < Nodes; node++) begin : gen_ram
    soc_ram #(
        .Bytes(RamBytes), .Image(node == 0 ? "program.hex" : "")
    ) ram (
        .aclk, .aresetn,
        .awvalid(m_axi_awvalid[node]), .awready(m_axi_awready[node]), .awaddr(m_axi_awaddr[node]),
        .wvalid(m_axi_wvalid[node]), .wready(m_axi_wready[node]), .wdata(m_axi_wdata[node]), .wstrb(m_axi_wstrb[node]),
        .bvalid(m_axi_bvalid[node]), .bready(m_axi_bready[node]),
        .arvalid(m_axi_arvalid[node]), .arready(m_axi_arready[node]), .araddr(m_axi_araddr[node]),
        .rvalid(m_axi_rvalid[node]), .rready(m_axi_rready[node]), .rdata(m_axi_rdata[node])
    );
  end

  // The DMA engine writes each word as it is read.
  assign {s_axi_wvalid[Cores], s_axi_wdata[Cores]} = {s_axi_rvalid[Cores], s_axi_rdata[Cores]};
  assign s_axi_wstrb[Cores] = '1;
  assign {s_axi_rready[Cores], s_axi_bready[Cores]} = {s_axi_wready[Cores], 1'b1};

  soc_controller #(
      .Nodes(Nodes)
  ) controller (
      .aclk, .aresetn, .running,
      .writes(m_axi_wready[Cores]), .register(m_axi_awaddr[Cores][4:2]), .value(m_axi_wdata[Cores]), .len(dma_len),
      .arvalid(s_axi_arvalid[Cores]), .arready(s_axi_arready[Cores]), .araddr(s_axi_araddr[Cores]),
      .awvalid(s_axi_awvalid[Cores]), .awready(s_axi_awready[Cores]), .awaddr(s_axi_awaddr[Cores]),
      .awuser(s_axi_awuser[Cores]), .bvalid(s_axi_bvalid[Cores]), .bresp(s_axi_bresp[Cores])
  );
endmodule
