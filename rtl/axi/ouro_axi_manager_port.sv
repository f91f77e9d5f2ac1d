// Serves a node's manager: its reads and writes take turns as requests, and responses find their way back to them.
module ouro_axi_manager_port
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
  import ouro_axi_pkg::*;
#(
    parameter  int                                Nodes       = 2,
    parameter  int                                DataBits    = 32,
    parameter  int                                AddressBits = 32,
    parameter  int                                IdBits      = 4,
    parameter  int                                Outstanding = 8,
    parameter  int                                MaxBeats    = DefaultMaxBeats,
    parameter  logic [Nodes-1:0][AddressBits-1:0] Bases       = '0,
    parameter  logic [Nodes-1:0][AddressBits-1:0] Sizes       = '0,
    parameter  type                               forth_t     = logic,  // see ouro_axi_endpoint
    parameter  type                               back_t      = logic,
    localparam int                                NumberBits  = index_bits(Nodes)
) (
    input  logic                               clk_i,
    input  logic                               rst_i,
    input  node_t                              node_i,
    input  coordinates_t [(1<<NumberBits)-1:0] coordinates_i,    // by node
    input  forth_t                             manager_i,
    output back_t                              manager_o,
    // To an ouro_sender.
    output logic                               write_o,
    output logic [index_bits(MaxBeats)-1:0]    write_beat_o,
    output logic [DataBits+DataBits/8-1:0]     write_data_o,
    output logic                               request_valid_o,
    input  logic                               request_ready_i,
    output command_t                           command_o,
    output logic [AddressBits-1:0]             offset_o,
    output logic [$clog2(MaxBeats+1)-1:0]      beats_o,
    output logic                               multicast_o,
    output logic [Nodes-1:0]                   nodes_o,
    // From an ouro_response_receiver.
    input  logic                               arrives_i,
    input  tag_t                               tag_i,
    input  resp_t                              resp_i,
    input  logic [DataBits-1:0]                data_i
);
  typedef struct packed {
    logic [NumberBits-1:0]  node;
    logic [AddressBits-1:0] offset;
  } target_t;

  typedef struct packed {
    target_t target;
    burst_t  burst;
    slot_t   slot;
  } request_t;

  target_t ar_target, aw_target;
  logic ar_mapped, aw_mapped;
  ouro_address_map #(.Nodes(Nodes), .AddressBits(AddressBits), .Bases(Bases), .Sizes(Sizes)) ar_map (
      .address_i(manager_i.ar.address), .mapped_o(ar_mapped), .node_o(ar_target.node), .offset_o(ar_target.offset)
  );
  ouro_address_map #(.Nodes(Nodes), .AddressBits(AddressBits), .Bases(Bases), .Sizes(Sizes)) aw_map (
      .address_i(manager_i.aw.address), .mapped_o(aw_mapped), .node_o(aw_target.node), .offset_o(aw_target.offset)
  );

  request_t read, write, request;
  logic read_valid, write_valid, write_is_multicast, sends_write, sent_write_q;
  assign sends_write     = write_valid && !(read_valid && sent_write_q);
  assign request         = sends_write ? write : read;
  assign request_valid_o = read_valid || write_valid;
  assign offset_o        = request.target.offset;
  assign beats_o         = sends_write ? $bits(beats_o)'(write.burst.len) + 1'b1 : '0;
  assign multicast_o     = sends_write && write_is_multicast;
  assign write_data_o    = manager_i.w;

  always_comb begin
    command_o                    = '0;
    command_o.burst              = request.burst;
    command_o.tag                = {sends_write, request.slot};
    command_o.header.source      = node_i;
    command_o.header.destination = coordinates_i[request.target.node];
  end

  always_ff @(posedge clk_i) begin
    if (request_valid_o && request_ready_i) sent_write_q <= sends_write;
    if (rst_i) sent_write_q <= 1'b0;
  end

  ouro_axi_reads #(
      .DataBits   (DataBits),
      .IdBits     (IdBits),
      .Outstanding(Outstanding),
      .target_t   (target_t)
  ) reads (
      .clk_i,
      .rst_i,
      .ar_valid_i     (manager_i.ar_valid),
      .ar_ready_o     (manager_o.ar_ready),
      .id_i           (manager_i.ar.id),
      .burst_i        (manager_i.ar.burst),
      .mapped_i       (ar_mapped),
      .target_i       (ar_target),
      .r_valid_o      (manager_o.r_valid),
      .r_ready_i      (manager_i.r_ready),
      .id_o           (manager_o.r.id),
      .data_o         (manager_o.r.data),
      .resp_o         (manager_o.r.resp),
      .last_o         (manager_o.r.last),
      .request_valid_o(read_valid),
      .request_ready_i(request_ready_i && !sends_write),
      .target_o       (read.target),
      .burst_o        (read.burst),
      .slot_o         (read.slot),
      .arrives_i      (arrives_i && !tag_i.write),
      .slot_i         (tag_i.slot),
      .resp_i,
      .data_i
  );

  ouro_axi_writes #(
      .IdBits     (IdBits),
      .Outstanding(Outstanding),
      .MaxBeats   (MaxBeats),
      .Nodes      (Nodes),
      .target_t   (target_t)
  ) writes (
      .clk_i,
      .rst_i,
      .aw_valid_i     (manager_i.aw_valid),
      .aw_ready_o     (manager_o.aw_ready),
      .id_i           (manager_i.aw.id),
      .burst_i        (manager_i.aw.burst),
      .mapped_i       (aw_mapped),
      .target_i       (aw_target),
      .multicast_i    (manager_i.aw.multicast),
      .nodes_i        (manager_i.aw.nodes),
      .w_valid_i      (manager_i.w_valid),
      .w_ready_o      (manager_o.w_ready),
      .write_o,
      .write_beat_o,
      .b_valid_o      (manager_o.b_valid),
      .b_ready_i      (manager_i.b_ready),
      .id_o           (manager_o.b.id),
      .resp_o         (manager_o.b.resp),
      .request_valid_o(write_valid),
      .request_ready_i(request_ready_i && sends_write),
      .target_o       (write.target),
      .burst_o        (write.burst),
      .slot_o         (write.slot),
      .multicast_o    (write_is_multicast),
      .nodes_o,
      .arrives_i      (arrives_i && tag_i.write),
      .slot_i         (tag_i.slot),
      .resp_i
  );
endmodule
