// Evaluates ouro_torus_pkg's functions at run time, so that one model serves every shape.
module strap_functions (
    input  int                                   size_x_i,
    input  int                                   size_y_i,
    input  int                                   size_z_i,
    input  logic                                 mesh_i,
    input  int                                   node_i,
    input  int                                   port_i,
    output int                                   neighbour_o,
    output int                                   label_o,
    output ouro_pkg::place_t                     place_o,
    output logic [6*ouro_pkg::NeighbourBits-1:0] neighbours_o
);
  assign neighbour_o  = ouro_torus_pkg::neighbour_of(size_x_i, size_y_i, size_z_i, node_i, port_i);
  assign label_o      = ouro_torus_pkg::label_of(size_x_i, size_y_i, size_z_i, node_i, mesh_i);
  assign place_o      = ouro_torus_pkg::place_of(size_x_i, size_y_i, size_z_i, node_i, mesh_i);
  assign neighbours_o = ouro_torus_pkg::neighbours_of(size_x_i, size_y_i, size_z_i, node_i, mesh_i);
endmodule
