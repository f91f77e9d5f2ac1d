// The `multipath` plan as constants: which of a source's ports serves each label.
package ouro_multipath_pkg;
  import ouro_pkg::MaxPorts;
  import ouro_torus_pkg::along, ouro_torus_pkg::label_of, ouro_torus_pkg::neighbour_of;

  typedef logic [MaxPorts-1:0][ouro_endpoint_pkg::MaxNodes-1:0] served_t;  // by port and label

  // Labels from `from` to `to`, in a network's direction.
  function automatic int offset_of(input int nodes, input logic high, input int from, input int to);
    return ((high ? to - from : from - to) + nodes) % nodes;
  endfunction

  function automatic int coordinate_of(input int size_x, input int size_y, input int node, input int axis);
    return along(axis, node % size_x, node / size_x % size_y, node / size_x / size_y);
  endfunction

  // The high network takes the labels up to the source's antipode, the low one the rest. In each, the link with the
  // least stride serves the half of the fast axis that it moves towards, and that with the greatest the other half.
  function automatic served_t served_of(input int size_x, input int size_y, input int size_z, input int source);
    int nodes, here, there, fast_axis, network, port, node, offset, near, far, near_stride, far_stride;
    logic high, near_moves_up, in_lower_half, in_network;
    served_of = '0;
    nodes = size_x * size_y * size_z;
    here = label_of(size_x, size_y, size_z, source);

    // The axis along which the cycle leaves node 0.
    fast_axis = 0;
    for (port = 0; port < MaxPorts; port++) begin
      node = neighbour_of(size_x, size_y, size_z, 0, port);
      if (label_of(size_x, size_y, size_z, node) == 1) fast_axis = port / 2;
    end

    for (network = 0; network < 2; network++) begin
      high = network == 0;
      near = 0;
      far = 0;
      near_stride = nodes;
      far_stride = 0;
      near_moves_up = 1'b0;
      for (port = 0; port < MaxPorts; port++) begin
        node = neighbour_of(size_x, size_y, size_z, source, port);
        there = label_of(size_x, size_y, size_z, node);
        offset = offset_of(nodes, high, here, there);
        if (along(port / 2, size_x, size_y, size_z) > 1 + port % 2
            && (2 * offset < nodes || (2 * offset == nodes && high == (here < there)))) begin
          if (offset < near_stride) begin
            near = port;
            near_stride = offset;
            near_moves_up = coordinate_of(size_x, size_y, node, fast_axis)
                            > coordinate_of(size_x, size_y, source, fast_axis);
          end
          if (offset > far_stride) begin
            far = port;
            far_stride = offset;
          end
        end
      end

      for (node = 0; node < nodes; node++) begin
        there = label_of(size_x, size_y, size_z, node);
        offset = offset_of(nodes, high, here, there);
        in_lower_half = 2 * coordinate_of(size_x, size_y, node, fast_axis) < along(fast_axis, size_x, size_y, size_z);
        port = offset >= far_stride && in_lower_half == near_moves_up ? far : near;
        // Each of only two nodes has a link in one network alone, which then takes the antipode.
        in_network = 2 * offset < nodes || (2 * offset == nodes && (nodes == 2 ? far_stride > 0 : high));
        if (in_network && node != source) served_of[port][there] = 1'b1;
      end
    end
  endfunction
endpackage
