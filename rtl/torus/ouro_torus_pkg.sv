// Constant functions that give a router its straps. Node number = x + size_x * (y + size_y * z).
package ouro_torus_pkg;
  import ouro_pkg::*;

  // The fewest dimensions that hold a shape.
  function automatic int dimensions_of(input int size_y, input int size_z);
    return size_z > 1 ? 3 : size_y > 1 ? 2 : 1;
  endfunction

  function automatic int along(input int axis, input int x, input int y, input int z);
    return axis == 0 ? x : axis == 1 ? y : z;
  endfunction

  // The node that `port` faces. Its port `port ^ 1` faces back.
  function automatic int neighbour_of(input int size_x, input int size_y, input int size_z, input int node,
                                      input int port);
    int side, stride, here;
    side = along(port / 2, size_x, size_y, size_z);
    stride = along(port / 2, 1, size_x, size_x * size_y);
    here = node / stride % side;
    return node + stride * ((here + (port % 2 == 0 ? 1 : side - 1)) % side - here);
  endfunction

  // Rows snake to and fro. An odd number of them ends on the far side, so column 0 is then kept for the way back.
  function automatic int snake_label(input int columns, input int rows, input int column, input int row);
    int kept;
    kept = columns > 1 && rows > 1 ? rows % 2 : 0;
    if (column < kept) return row == 0 ? 0 : columns * rows - row;
    else return row * (columns - kept) + (row % 2 == 0 ? column : columns - 1 - column + kept);
  endfunction

  // A position along a Hamiltonian cycle through the product of two rings.
  function automatic int product_label(input int inner_size, input int outer_size, input int inner, input int outer);
    if (outer_size > 1 && outer_size % 2 == 1 && (inner_size % 2 == 0 || inner_size > outer_size)) begin
      return snake_label(outer_size, inner_size, outer, inner);
    end else begin
      return snake_label(inner_size, outer_size, inner, outer);
    end
  endfunction

  // For `label_i`, once cut to a node_t.
  function automatic int label_of(input int size_x, input int size_y, input int size_z, input int node);
    int in_plane;
    in_plane = product_label(size_x, size_y, node % size_x, node / size_x % size_y);
    return product_label(size_x * size_y, size_z, in_plane, node / size_x / size_y);
  endfunction

  // As in a unicast's header.
  function automatic coordinates_t coordinates_of(input int size_x, input int size_y, input int node);
    return {coordinate_t'(node / size_x / size_y), coordinate_t'(node / size_x % size_y), coordinate_t'(node % size_x)};
  endfunction

  // For `place_i`, with the default routing.
  // verilator lint_off UNUSEDSIGNAL
  function automatic place_t place_of(input int size_x, input int size_y, input int size_z, input int node);
    return '{
        four_vcs: 1'b0,
        two_orders: 1'b1,
        sides: {side_t'(size_z), side_t'(size_y), side_t'(size_x)},
        coordinates: coordinates_of(size_x, size_y, node)
    };
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  // For `neighbours_i`, once cut to the ports that the router has.
  function automatic neighbour_t [MaxPorts-1:0] neighbours_of(input int size_x, input int size_y, input int size_z,
                                                              input int node);
    int nodes = size_x * size_y * size_z;
    int here = label_of(size_x, size_y, size_z, node);
    neighbour_t [MaxPorts-1:0] neighbours = '0;
    for (int port = 0; port < MaxPorts; port++) begin
      int there = label_of(size_x, size_y, size_z, neighbour_of(size_x, size_y, size_z, node, port));
      int climb = (there - here + nodes) % nodes;
      neighbours[port] = '{
          // Both ports of a side of 2 reach the same neighbour; worms take the plus port.
          linked: along(port / 2, size_x, size_y, size_z) > 1 + port % 2,
          high: 2 * climb < nodes || (2 * climb == nodes && here < there),
          label: node_t'(there)
      };
    end
    return neighbours;
  endfunction
endpackage
