// Constant functions that give a router its straps. Node number = x + size_x * (y + size_y * z).
package ouro_torus_pkg;
  localparam int MaxPorts = 6;

  // The fewest dimensions that hold a shape.
  function automatic int dimensions_of(input int size_y, input int size_z);
    dimensions_of = size_z > 1 ? 3 : size_y > 1 ? 2 : 1;
  endfunction

  function automatic int along(input int axis, input int x, input int y, input int z);
    along = axis == 0 ? x : axis == 1 ? y : z;
  endfunction

  // The node that `port` faces. Its port `port ^ 1` faces back.
  function automatic int neighbour_of(input int size_x, input int size_y, input int size_z, input int node,
                                      input int port);
    int side, stride, here;
    side = along(port / 2, size_x, size_y, size_z);
    stride = along(port / 2, 1, size_x, size_x * size_y);
    here = node / stride % side;
    neighbour_of = node + stride * ((here + (port % 2 == 0 ? 1 : side - 1)) % side - here);
  endfunction

  // Rows snake to and fro. An odd number of them ends on the far side, so column 0 is then kept for the way back.
  function automatic int snake_label(input int columns, input int rows, input int column, input int row);
    int kept;
    kept = columns > 1 && rows > 1 ? rows % 2 : 0;
    if (column < kept) snake_label = row == 0 ? 0 : columns * rows - row;
    else snake_label = row * (columns - kept) + (row % 2 == 0 ? column : columns - 1 - column + kept);
  endfunction

  // A position along a Hamiltonian cycle through the product of two rings.
  function automatic int product_label(input int inner_size, input int outer_size, input int inner, input int outer);
    if (outer_size > 1 && outer_size % 2 == 1 && (inner_size % 2 == 0 || inner_size > outer_size)) begin
      product_label = snake_label(outer_size, inner_size, outer, inner);
    end else begin
      product_label = snake_label(inner_size, outer_size, inner, outer);
    end
  endfunction

  // For `label_i`, once cut to NodeBits.
  function automatic int label_of(input int size_x, input int size_y, input int size_z, input int node);
    int in_plane;
    in_plane = product_label(size_x, size_y, node % size_x, node / size_x % size_y);
    label_of = product_label(size_x * size_y, size_z, in_plane, node / size_x / size_y);
  endfunction

  // {z, y, x}, as in a unicast's header.
  function automatic logic [3*ouro_pkg::CoordinateBits-1:0] coordinates_of(input int size_x, input int size_y,
                                                                           input int node);
    coordinates_of = {
      ouro_pkg::CoordinateBits'(node / size_x / size_y),
      ouro_pkg::CoordinateBits'(node / size_x % size_y),
      ouro_pkg::CoordinateBits'(node % size_x)
    };
  endfunction

  // For `place_i`.
  function automatic logic [3*(ouro_pkg::SideBits+ouro_pkg::CoordinateBits)-1:0] place_of(
      input int size_x, input int size_y, input int size_z, input int node);
    logic [3*ouro_pkg::SideBits-1:0] sides;
    sides = (3 * ouro_pkg::SideBits)'((((size_z << ouro_pkg::SideBits) + size_y) << ouro_pkg::SideBits) + size_x);
    place_of = {sides, coordinates_of(size_x, size_y, node)};
  endfunction

  // For `neighbours_i`, once cut to the ports that the router has.
  function automatic logic [MaxPorts*ouro_pkg::NeighbourBits-1:0] neighbours_of(input int size_x, input int size_y,
                                                                                input int size_z, input int node);
    int nodes, here, there, climb, port;
    logic linked, high;
    nodes = size_x * size_y * size_z;
    here = label_of(size_x, size_y, size_z, node);
    neighbours_of = '0;
    for (port = 0; port < MaxPorts; port++) begin
      there = label_of(size_x, size_y, size_z, neighbour_of(size_x, size_y, size_z, node, port));
      climb = (there - here + nodes) % nodes;
      // Both ports of a side of 2 reach the same neighbour; worms take the plus port.
      linked = along(port / 2, size_x, size_y, size_z) > 1 + port % 2;
      high = 2 * climb < nodes || (2 * climb == nodes && here < there);
      neighbours_of[port*ouro_pkg::NeighbourBits+:ouro_pkg::NeighbourBits] = {linked, high, ouro_pkg::NodeBits'(there)};
    end
  endfunction
endpackage
