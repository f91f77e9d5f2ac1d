// Joins one node's AXI4 manager and subordinate to the router of requests and that of responses.
//
// Responses always drain, since the manager's port has room for them. So requests drain too, as long as the subordinate
// takes and answers each sooner or later. No output depends on an input in the same cycle.
module ouro_axi_endpoint
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
  import ouro_axi_pkg::*;
#(  // See ouro_axi_torus.
    parameter  int SizeX           = 2,
    parameter  int SizeY           = 2,
    parameter  int SizeZ           = 1,
    parameter  int Node            = 0,
    parameter  int DataBits        = 32,
    parameter  int AddressBits     = 32,
    parameter  int IdBits          = 4,
    parameter  int Outstanding     = 8,
    parameter  int MaxBeats        = DefaultMaxBeats,
    parameter  int Vcs             = 6,
    parameter  bit TwoOrders       = 1'b1,
    parameter  bit Mesh            = 1'b0,
    parameter  bit NodeClocks      = 1'b0,
    parameter  bit LiteManager     = 1'b0,
    parameter  bit LiteSubordinate = 1'b0,
    localparam int Nodes           = SizeX * SizeY * SizeZ,
    localparam int Dimensions      = ouro_torus_pkg::dimensions_of(SizeY, SizeZ),
    localparam int Ports           = 2 * Dimensions,
    localparam int RequestBits     = request_bits_of(DataBits, AddressBits),
    localparam int ResponseBits    = DataBits + $bits(response_t),
    parameter  logic [Nodes-1:0][AddressBits-1:0] Bases = '0,
    parameter  logic [Nodes-1:0][AddressBits-1:0] Sizes = '0
) (
    input  logic                                clk_i,
    input  logic                                rst_i,
    input  logic                                node_clk_i,
    // From the node's manager.
    input  logic                                s_axi_awvalid,
    output logic                                s_axi_awready,
    input  logic [IdBits-1:0]                   s_axi_awid,
    input  logic [AddressBits-1:0]              s_axi_awaddr,
    input  logic [7:0]                          s_axi_awlen,
    input  logic [2:0]                          s_axi_awsize,
    input  logic [1:0]                          s_axi_awburst,
    input  logic [3:0]                          s_axi_awcache,
    input  logic [2:0]                          s_axi_awprot,
    input  logic [Nodes:0]                      s_axi_awuser,  // {a bit for each node, write to those}
    input  logic                                s_axi_wvalid,
    output logic                                s_axi_wready,
    input  logic [DataBits-1:0]                 s_axi_wdata,
    input  logic [DataBits/8-1:0]               s_axi_wstrb,
    input  logic                                s_axi_wlast,
    output logic                                s_axi_bvalid,
    input  logic                                s_axi_bready,
    output logic [IdBits-1:0]                   s_axi_bid,
    output logic [1:0]                          s_axi_bresp,
    input  logic                                s_axi_arvalid,
    output logic                                s_axi_arready,
    input  logic [IdBits-1:0]                   s_axi_arid,
    input  logic [AddressBits-1:0]              s_axi_araddr,
    input  logic [7:0]                          s_axi_arlen,
    input  logic [2:0]                          s_axi_arsize,
    input  logic [1:0]                          s_axi_arburst,
    input  logic [3:0]                          s_axi_arcache,
    input  logic [2:0]                          s_axi_arprot,
    output logic                                s_axi_rvalid,
    input  logic                                s_axi_rready,
    output logic [IdBits-1:0]                   s_axi_rid,
    output logic [DataBits-1:0]                 s_axi_rdata,
    output logic [1:0]                          s_axi_rresp,
    output logic                                s_axi_rlast,
    // To the node's subordinate.
    output logic                                m_axi_awvalid,
    input  logic                                m_axi_awready,
    output logic [IdBits-1:0]                   m_axi_awid,
    output logic [AddressBits-1:0]              m_axi_awaddr,
    output logic [7:0]                          m_axi_awlen,
    output logic [2:0]                          m_axi_awsize,
    output logic [1:0]                          m_axi_awburst,
    output logic [3:0]                          m_axi_awcache,
    output logic [2:0]                          m_axi_awprot,
    output logic                                m_axi_wvalid,
    input  logic                                m_axi_wready,
    output logic [DataBits-1:0]                 m_axi_wdata,
    output logic [DataBits/8-1:0]               m_axi_wstrb,
    output logic                                m_axi_wlast,
    input  logic                                m_axi_bvalid,
    output logic                                m_axi_bready,
    input  logic [IdBits-1:0]                   m_axi_bid,
    input  logic [1:0]                          m_axi_bresp,
    output logic                                m_axi_arvalid,
    input  logic                                m_axi_arready,
    output logic [IdBits-1:0]                   m_axi_arid,
    output logic [AddressBits-1:0]              m_axi_araddr,
    output logic [7:0]                          m_axi_arlen,
    output logic [2:0]                          m_axi_arsize,
    output logic [1:0]                          m_axi_arburst,
    output logic [3:0]                          m_axi_arcache,
    output logic [2:0]                          m_axi_arprot,
    input  logic                                m_axi_rvalid,
    output logic                                m_axi_rready,
    input  logic [IdBits-1:0]                   m_axi_rid,
    input  logic [DataBits-1:0]                 m_axi_rdata,
    input  logic [1:0]                          m_axi_rresp,
    input  logic                                m_axi_rlast,
    // The router of requests.
    output inject_t [Ports-1:0]                 request_inject_o,
    output logic [Ports-1:0][RequestBits-1:0]   request_inject_data_o,
    input  logic [Ports-1:0]                    request_inject_ready_i,
    input  tap_t [Ports-1:0]                    request_tap_i,
    input  logic [Ports-1:0][RequestBits-1:0]   request_tap_data_i,
    output logic [Ports-1:0][Vcs-1:0]           request_tap_ready_o,
    // The router of responses.
    output inject_t [Ports-1:0]                 response_inject_o,
    output logic [Ports-1:0][ResponseBits-1:0]  response_inject_data_o,
    input  logic [Ports-1:0]                    response_inject_ready_i,
    input  tap_t [Ports-1:0]                    response_tap_i,
    input  logic [Ports-1:0][ResponseBits-1:0]  response_tap_data_i,
    output logic [Ports-1:0][ResponseVcs-1:0]   response_tap_ready_o
);
  localparam int Labels = labels_of(Nodes);

  // ---- Both AXI4 ports as structs: what goes forth from a manager, and what comes back.

  typedef logic [IdBits-1:0] id_t;
  typedef logic [AddressBits-1:0] address_t;
  typedef logic [DataBits-1:0] data_t;
  typedef logic [DataBits/8-1:0] strobes_t;

  typedef struct packed {
    logic aw_valid, w_valid, b_ready, ar_valid, r_ready;
    struct packed {id_t id; address_t address; burst_t burst; logic [Nodes-1:0] nodes; logic multicast;} aw;
    struct packed {strobes_t strobes; data_t data;} w;
    struct packed {id_t id; address_t address; burst_t burst;} ar;
  } from_manager_t;

  typedef struct packed {
    logic aw_ready, w_ready, b_valid, ar_ready, r_valid;
    struct packed {id_t id; resp_t resp;} b;
    struct packed {id_t id; data_t data; resp_t resp; logic last;} r;
  } to_manager_t;

  typedef struct packed {
    logic aw_valid, w_valid, b_ready, ar_valid, r_ready;
    struct packed {address_t address; burst_t burst;} aw;
    struct packed {logic last; strobes_t strobes; data_t data;} w;
    struct packed {address_t address; burst_t burst;} ar;
  } to_subordinate_t;

  typedef struct packed {
    logic aw_ready, w_ready, b_valid, ar_ready, r_valid;
    resp_t b;
    struct packed {data_t data; resp_t resp;} r;
  } from_subordinate_t;

  // What an AXI4-Lite manager leaves out.
  function automatic burst_t lite_burst(input logic [2:0] prot);
    return '{len: '0, size: 3'($clog2(DataBits / 8)), kind: Increment, cache: '0, prot: prot};
  endfunction

  // Each of these is on the node's clock, and then on the network's.
  from_manager_t from_manager, manager_asks;
  to_manager_t to_manager, manager_gets;
  to_subordinate_t to_subordinate, subordinate_gets;
  from_subordinate_t from_subordinate, subordinate_answers;

  assign from_manager = {
    s_axi_awvalid, s_axi_wvalid, s_axi_bready, s_axi_arvalid, s_axi_rready,
    LiteManager ? {id_t'(0), s_axi_awaddr, lite_burst(s_axi_awprot)}
                : {s_axi_awid, s_axi_awaddr, s_axi_awlen, s_axi_awsize, s_axi_awburst, s_axi_awcache, s_axi_awprot},
    s_axi_awuser, s_axi_wstrb, s_axi_wdata,
    LiteManager ? {id_t'(0), s_axi_araddr, lite_burst(s_axi_arprot)}
                : {s_axi_arid, s_axi_araddr, s_axi_arlen, s_axi_arsize, s_axi_arburst, s_axi_arcache, s_axi_arprot}
  };
  assign {
    s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_arready, s_axi_rvalid,
    s_axi_bid, s_axi_bresp,
    s_axi_rid, s_axi_rdata, s_axi_rresp, s_axi_rlast
  } = to_manager;
  assign {
    m_axi_awvalid, m_axi_wvalid, m_axi_bready, m_axi_arvalid, m_axi_rready,
    m_axi_awaddr, m_axi_awlen, m_axi_awsize, m_axi_awburst, m_axi_awcache, m_axi_awprot,
    m_axi_wlast, m_axi_wstrb, m_axi_wdata,
    m_axi_araddr, m_axi_arlen, m_axi_arsize, m_axi_arburst, m_axi_arcache, m_axi_arprot
  } = to_subordinate;
  assign from_subordinate = {
    m_axi_awready, m_axi_wready, m_axi_bvalid, m_axi_arready, m_axi_rvalid, m_axi_bresp, m_axi_rdata, m_axi_rresp
  };

  // Beats are counted, and a subordinate sees one ID.
  logic unused;
  assign unused = ^{s_axi_wlast, m_axi_rlast, m_axi_bid, m_axi_rid};
  assign {m_axi_awid, m_axi_arid} = '0;

  logic clear, node_clear;
  ouro_crossing_reset crossing_reset (.clk_i, .rst_i, .node_clk_i, .clear_o(clear), .node_clear_o(node_clear));

  ouro_axi_crossing #(.forth_t(from_manager_t), .back_t(to_manager_t), .Crosses(NodeClocks)) manager_crossing (
      .manager_clk_i(node_clk_i), .manager_clear_i(node_clear), .manager_i(from_manager), .manager_o(to_manager),
      .subordinate_clk_i(clk_i), .subordinate_clear_i(clear), .subordinate_o(manager_asks), .subordinate_i(manager_gets)
  );
  ouro_axi_crossing #(
      .forth_t(to_subordinate_t), .back_t(from_subordinate_t), .Crosses(NodeClocks)
  ) subordinate_crossing (
      .manager_clk_i(clk_i), .manager_clear_i(clear), .manager_i(subordinate_gets), .manager_o(subordinate_answers),
      .subordinate_clk_i(node_clk_i), .subordinate_clear_i(node_clear),
      .subordinate_o(to_subordinate), .subordinate_i(from_subordinate)
  );

  // ---- Requests: from the manager's port, through the sender, the network and the receiver, to the subordinate's.

  straps_t straps;
  logic [Ports-1:0][Labels-1:0] served;
  coordinates_t [(1<<index_bits(Nodes))-1:0] coordinates;
  logic [Nodes-1:0] nodes;
  logic [Labels-1:0] labels;
  ouro_straps #(
      .SizeX(SizeX), .SizeY(SizeY), .SizeZ(SizeZ), .Node(Node), .TwoOrders(TwoOrders), .Mesh(Mesh)
  ) constants (
      .straps_o(straps), .served_o(served), .coordinates_o(coordinates), .nodes_i(nodes), .labels_o(labels)
  );

  logic write, request_valid, request_ready, multicast, arrives;
  logic [index_bits(MaxBeats)-1:0] write_beat;
  logic [DataBits+DataBits/8-1:0] write_data;
  logic [$clog2(MaxBeats+1)-1:0] beats;
  command_t command;
  address_t offset;
  tag_t tag;
  resp_t resp;
  data_t data;
  ouro_axi_manager_port #(
      .Nodes(Nodes), .DataBits(DataBits), .AddressBits(AddressBits), .IdBits(IdBits), .Outstanding(Outstanding),
      .MaxBeats(MaxBeats), .Bases(Bases), .Sizes(Sizes), .forth_t(from_manager_t), .back_t(to_manager_t)
  ) manager (
      .clk_i, .rst_i, .node_i(straps.node), .coordinates_i(coordinates),
      .manager_i(manager_asks), .manager_o(manager_gets),
      .write_o(write), .write_beat_o(write_beat), .write_data_o(write_data),
      .request_valid_o(request_valid), .request_ready_i(request_ready), .command_o(command), .offset_o(offset),
      .beats_o(beats), .multicast_o(multicast), .nodes_o(nodes),
      .arrives_i(arrives), .tag_i(tag), .resp_i(resp), .data_i(data)
  );

  inject_t own_request;
  logic [RequestBits-1:0] own_request_data;
  logic own_request_ready, unused_sender_idle;
  ouro_sender #(
      .Dimensions(Dimensions), .FlitBits(RequestBits), .PayloadBits($bits(write_data)), .MaxBeats(MaxBeats),
      .Labels(Labels)
  ) sender (
      .clk_i, .rst_i, .straps_i(straps), .served_i(served),
      .write_i(write), .write_beat_i(write_beat), .write_data_i(write_data),
      .valid_i(request_valid), .ready_o(request_ready), .header_i(RequestBits'({offset, command})),
      .beats_i(beats), .multicast_i(multicast), .set_i(labels),
      .inject_o({own_request, request_inject_o}), .inject_data_o({own_request_data, request_inject_data_o}),
      .inject_ready_i({own_request_ready, request_inject_ready_i}), .idle_o(unused_sender_idle)
  );

  logic flit_valid, flit_ready, flit_head, flit_tail, flit_multicast, unused_receiver_idle;
  logic [RequestBits-1:0] flit;
  ouro_receiver #(
      .Ports(Ports), .FlitBits(RequestBits), .Vcs(Vcs), .MaxBeats(MaxBeats), .CutsThrough(1'b1)
  ) receiver (
      .clk_i, .rst_i, .tap_i(request_tap_i), .tap_data_i(request_tap_data_i), .tap_ready_o(request_tap_ready_o),
      .own_i(own_request), .own_data_i(own_request_data), .own_ready_o(own_request_ready),
      .valid_o(flit_valid), .ready_i(flit_ready), .head_o(flit_head), .tail_o(flit_tail),
      .multicast_o(flit_multicast), .data_o(flit), .idle_o(unused_receiver_idle)
  );

  logic read_valid, read_ready, read_last, write_valid, write_ready;
  response_t read_answer, write_answer;
  data_t read_data;
  ouro_axi_subordinate_port #(
      .Nodes(Nodes), .DataBits(DataBits), .AddressBits(AddressBits), .Base(Bases[Node]), .Size(Sizes[Node]),
      .Lite(LiteSubordinate), .forth_t(to_subordinate_t), .back_t(from_subordinate_t)
  ) subordinate (
      .clk_i, .rst_i, .coordinates_i(coordinates),
      .valid_i(flit_valid), .ready_o(flit_ready), .head_i(flit_head), .tail_i(flit_tail), .flit_i(flit),
      .subordinate_o(subordinate_gets), .subordinate_i(subordinate_answers),
      .read_valid_o(read_valid), .read_ready_i(read_ready), .read_o(read_answer), .read_data_o(read_data),
      .read_last_o(read_last), .write_valid_o(write_valid), .write_ready_i(write_ready), .write_o(write_answer)
  );

  // verilator lint_off UNUSEDSIGNAL
  command_t arrived;
  // verilator lint_on UNUSEDSIGNAL
  assign arrived = command_t'(flit);
  malformed_command :
  assert property (@(posedge clk_i) disable iff (rst_i) !(flit_valid && flit_head) || (
                   !arrived.header.relayed && !arrived.header.padded && arrived.header.source < node_t'(Nodes)
                   && (flit_multicast || arrived.header.destination == straps.place.coordinates)
                   && int'(arrived.tag.slot) < Outstanding && flit >> $bits({offset, command}) == '0));
  malformed_beat :
  assert property (@(posedge clk_i) disable iff (rst_i) !flit_valid || flit_head || flit >> $bits(write_data) == '0);

  // ---- Responses, the other way.

  // verilator lint_off UNUSEDSIGNAL
  function automatic logic is_for_here(input response_t answer);
    return answer.destination == straps.place.coordinates && answer.zero == '0 && int'(answer.tag.slot) < Outstanding;
  endfunction

  inject_t own_response;  // each flit stands alone, here as on the taps
  tap_t [Ports-1:0] taps;
  // verilator lint_on UNUSEDSIGNAL
  logic [ResponseBits-1:0] response;
  logic [Ports:0] valids, readies;
  ouro_response_sender #(.Dimensions(Dimensions), .DataBits(DataBits)) response_sender (
      .clk_i, .rst_i, .place_i(straps.place),
      .read_valid_i(read_valid), .read_ready_o(read_ready), .read_i(read_answer), .read_data_i(read_data),
      .read_last_i(read_last), .write_valid_i(write_valid), .write_ready_o(write_ready), .write_i(write_answer),
      .inject_o({own_response, response_inject_o}), .inject_data_o(response),
      .inject_ready_i({readies[Ports], response_inject_ready_i})
  );

  assign taps          = response_tap_i;
  assign valids[Ports] = own_response.valid && readies[Ports];
  for (genvar port = 0; port < Ports; port++) begin : gen_port
    assign response_inject_data_o[port] = response;
    assign response_tap_ready_o[port]   = {ResponseVcs{readies[port]}};
    assign valids[port]                 = taps[port].valid;

    // As a property it would sample the whole torus's taps, for which Verilator 5.006 writes broken C++.
    always_ff @(posedge clk_i) begin
      if (!rst_i && valids[port]) malformed_response : assert (is_for_here(response_t'(response_tap_data_i[port])));
    end
  end

  ouro_response_receiver #(.Ports(Ports), .DataBits(DataBits)) response_receiver (
      .clk_i, .rst_i, .valids_i(valids), .flits_i({response, response_tap_data_i}), .readies_o(readies),
      .valid_o(arrives), .tag_o(tag), .resp_o(resp), .data_o(data)
  );
endmodule
