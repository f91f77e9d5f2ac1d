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

  // A mesh lacks these links.
  function automatic logic link_wraps(input int size_x, input int size_y, input int size_z, input int node,
                                      input int port);
    int neighbour = neighbour_of(size_x, size_y, size_z, node, port);
    return port % 2 == 0 ? neighbour <= node : neighbour >= node;
  endfunction

  // Rows snake to and fro. An odd number of them ends on the far side, so column 0 is then kept for the way back.
  function automatic int snake_label(input int columns, input int rows, input int column, input int row);
    int kept;
    kept = columns > 1 && rows > 1 ? rows % 2 : 0;
    if (column < kept) return row == 0 ? 0 : columns * rows - row;
    else return row * (columns - kept) + (row % 2 == 0 ? column : columns - 1 - column + kept);
  endfunction

  // A position along a Hamiltonian cycle through the product of two rings, or along a path through that of two lines.
  function automatic int product_label(input int inner_size, input int outer_size, input int inner, input int outer,
                                       input logic mesh);
    if (mesh) begin
      return outer * inner_size + (outer % 2 == 0 ? inner : inner_size - 1 - inner);
    end else if (outer_size > 1 && outer_size % 2 == 1 && (inner_size % 2 == 0 || inner_size > outer_size)) begin
      return snake_label(outer_size, inner_size, outer, inner);
    end else begin
      return snake_label(inner_size, outer_size, inner, outer);
    end
  endfunction

  // For `label_i`, once cut to a node_t.
  function automatic int label_of(input int size_x, input int size_y, input int size_z, input int node,
                                  input logic mesh = 1'b0);
    int in_plane;
    in_plane = product_label(size_x, size_y, node % size_x, node / size_x % size_y, mesh);
    return product_label(size_x * size_y, size_z, in_plane, node / size_x / size_y, mesh);
  endfunction

  // As in a unicast's header.
  function automatic coordinates_t coordinates_of(input int size_x, input int size_y, input int node);
    return {coordinate_t'(node / size_x / size_y), coordinate_t'(node / size_x % size_y), coordinate_t'(node % size_x)};
  endfunction

  // For `place_i`, with the default routing.
  // verilator lint_off UNUSEDSIGNAL
  function automatic place_t place_of(input int size_x, input int size_y, input int size_z, input int node,
                                      input logic mesh = 1'b0);
    return '{
        mesh: mesh,
        four_vcs: 1'b0,
        two_orders: 1'b1,
        sides: {side_t'(size_z), side_t'(size_y), side_t'(size_x)},
        coordinates: coordinates_of(size_x, size_y, node)
    };
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  // The labels that a link advances, the shorter way round. It is in the high network unless that is negative.
  function automatic int climb_of(input int size_x, input int size_y, input int size_z, input int node, input int port,
                                  input logic mesh);
    int nodes = size_x * size_y * size_z;
    int neighbour = neighbour_of(size_x, size_y, size_z, node, port);
    int climb = label_of(size_x, size_y, size_z, neighbour, mesh) - label_of(size_x, size_y, size_z, node, mesh);
    return mesh ? climb : 2 * climb > nodes ? climb - nodes : 2 * climb < -nodes ? climb + nodes : climb;
  endfunction

  // Both ports of a torus's side of 2 reach the same neighbour; worms take the plus port.
  function automatic logic takes_worms(input int size_x, input int size_y, input int size_z, input int node,
                                       input int port, input logic mesh);
    if (mesh) return !link_wraps(size_x, size_y, size_z, node, port);
    return along(port / 2, size_x, size_y, size_z) > 1 + port % 2;
  endfunction

  // For `neighbours_i`, once cut to the ports that the router has.
  function automatic neighbour_t [MaxPorts-1:0] neighbours_of(input int size_x, input int size_y, input int size_z,
                                                              input int node, input logic mesh = 1'b0);
    neighbour_t [MaxPorts-1:0] neighbours = '0;
    for (int port = 0; port < MaxPorts; port++) begin
      int neighbour = neighbour_of(size_x, size_y, size_z, node, port);
      neighbours[port] = '{
          linked: takes_worms(size_x, size_y, size_z, node, port, mesh),
          high: climb_of(size_x, size_y, size_z, node, port, mesh) >= 0,
          label: node_t'(label_of(size_x, size_y, size_z, neighbour, mesh))
      };
    end
    return neighbours;
  endfunction
endpackage
