// Finds the node whose range holds an address, and the offset into that range. It has no register.
module ouro_address_map
  import ouro_endpoint_pkg::index_bits;
  import ouro_axi_pkg::PageBits;
#(
    parameter int                                Nodes       = 2,
    parameter int                                AddressBits = 32,
    parameter logic [Nodes-1:0][AddressBits-1:0] Bases       = '0,
    parameter logic [Nodes-1:0][AddressBits-1:0] Sizes       = '0
) (
    input  logic [AddressBits-1:0]       address_i,
    output logic                         mapped_o,
    output logic [index_bits(Nodes)-1:0] node_o,
    output logic [AddressBits-1:0]       offset_o
);
  typedef logic [AddressBits-PageBits-1:0] page_t;

  page_t page, offset;
  page_t [Nodes-1:0] offsets;
  logic [Nodes-1:0] hits;
  assign page     = address_i[AddressBits-1:PageBits];
  assign mapped_o = hits != '0;
  assign offset_o = {offset, address_i[PageBits-1:0]};

  for (genvar node = 0; node < Nodes; node++) begin : gen_range
    localparam page_t First = Bases[node][AddressBits-1:PageBits];
    localparam page_t Pages = Sizes[node][AddressBits-1:PageBits];
    localparam page_t Mask = Pages - 1'b1;
    if (Pages == '0) begin : gen_none
      assign {hits[node], offsets[node]} = '0;
    end else if (((First | Pages) & Mask) == '0) begin : gen_aligned  // a power of two needs no adder
      assign offsets[node] = page & Mask;
      assign hits[node]    = (page & ~Mask) == First;
    end else begin : gen_any
      assign offsets[node] = page - First;
      assign hits[node]    = offsets[node] < Pages;
    end
  end

  always_comb begin
    {node_o, offset} = '0;
    for (int node = 0; node < Nodes; node++) begin
      if (hits[node]) {node_o, offset} |= {$bits(node_o)'(node), offsets[node]};
    end
  end
endmodule
