// The SoC's console, and a DMA engine that copies a program to a set of nodes in one write, then starts their cores.
module soc_controller #(
    parameter int Nodes = 6
) (
    input  logic             aclk, aresetn,
    output logic [Nodes-1:0] running,
    // A write to one of its registers.
    input  logic             writes,
    input  logic [2:0]       register,
    input  logic [31:0]      value,
    // The DMA engine.
    output logic             arvalid, awvalid,
    input  logic             arready, awready, bvalid,
    output logic [31:0]      araddr, awaddr,
    output logic [7:0]       len,
    output logic [Nodes:0]   awuser,
    input  logic [1:0]       bresp
);
  typedef enum logic [2:0] {Console, Exit, From, Words, Load} register_e;  // as in program.c
  localparam int MostCycles = 1_000_000;

  int cycle_q, loaded_q;
  assign awaddr = '0;  // Each node of the set gets the same offset into its own range.

  always_ff @(posedge aclk) begin
    cycle_q <= cycle_q + 1;
    if (arready) arvalid <= 1'b0;
    if (awready) awvalid <= 1'b0;
    if (writes) begin
      case (register)
        Console: $write("%c", value[7:0]);
        Exit: begin
          if (value != 0) $fatal(1, "the program failed");
          $display("Done in %0d cycles", cycle_q);
          $finish;
        end
        From: araddr <= value;
        Words: len <= 8'(value - 1);
        Load: {arvalid, awvalid, awuser, loaded_q} <= {2'b11, value[Nodes-1:0], 1'b1, cycle_q};
        default: ;
      endcase
    end
    if (aresetn && bvalid) begin
      if (bresp != 0) $fatal(1, "a node refused the program");
      $display("One write loaded %0d bytes into %0d RAMs in %0d cycles", 4 * (int'(len) + 1),
               $countones(awuser[Nodes:1]), cycle_q - loaded_q);
      running <= running | awuser[Nodes:1];
    end
    if (aresetn && cycle_q == MostCycles) $fatal(1, "the program has not ended");
    if (!aresetn) {running, arvalid, awvalid, cycle_q} <= {Nodes'(1), 2'b00, 32'd0};
  end
endmodule
