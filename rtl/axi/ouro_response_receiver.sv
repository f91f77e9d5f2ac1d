// Merges the responses that reach a node, a flit a cycle. Each flit says what it answers, and the manager's port has
// room for all that it has asked for, so no flit waits for the rest of a packet or for the manager.
module ouro_response_receiver
  import ouro_pkg::*;
  import ouro_axi_pkg::*;
#(
    parameter  int Ports    = 4,
    parameter  int DataBits = 32,
    parameter  int Depth    = 8,  // of each port's queue
    localparam int FlitBits = DataBits + $bits(response_t)
) (
    input  logic                         clk_i,
    input  logic                         rst_i,
    input  logic [Ports:0]               valids_i,   // the taps, and above them the node itself
    input  logic [Ports:0][FlitBits-1:0] flits_i,
    output logic [Ports:0]               readies_o,  // there is room for a flit now and in the next two cycles
    output logic                         valid_o,
    output tag_t                         tag_o,
    output resp_t                        resp_o,
    output logic [DataBits-1:0]          data_o
);
  localparam int Bits = DataBits + $bits(resp_t) + $bits(tag_t);

  logic [Ports:0] waiting, grant;
  logic [Ports:0][Bits-1:0] fronts;
  logic [$clog2(Ports+1)-1:0] winner;

  for (genvar port = 0; port <= Ports; port++) begin : gen_port
    // verilator lint_off UNUSEDSIGNAL
    response_t response;  // it has reached its destination
    // verilator lint_on UNUSEDSIGNAL
    logic [DataBits-1:0] data;
    logic [$clog2(Depth+1)-1:0] count;
    assign {data, response} = flits_i[port];
    assign waiting[port]    = count != '0;
    assign readies_o[port]  = count < $bits(count)'(Depth - TapReadyCycles);

    ouro_fifo #(.Bits(Bits), .Depth(Depth)) queue (
        .clk_i, .rst_i, .push_i(valids_i[port]), .entry_i({data, response.resp, response.tag}),
        .pop_i(grant[port]), .front_o(fronts[port]), .count_o(count)
    );
  end

  ouro_arbiter #(.Count(Ports + 1)) arbiter (
      .clk_i, .rst_i, .request_i(waiting), .grant_o(grant), .winner_o(winner), .taken_i(valid_o)
  );

  assign valid_o = waiting != '0;
  assign {data_o, resp_o, tag_o} = valid_o ? fronts[winner] : '0;
endmodule
