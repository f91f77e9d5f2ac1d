// The `multipath` plan as constants: which of a source's ports serves each label.
package ouro_multipath_pkg;
  import ouro_pkg::MaxPorts;
  import ouro_torus_pkg::climb_of, ouro_torus_pkg::label_of, ouro_torus_pkg::neighbour_of, ouro_torus_pkg::takes_worms;

  typedef logic [MaxPorts-1:0][ouro_endpoint_pkg::MaxNodes-1:0] served_t;  // by port and label

  typedef struct packed {
    int   x;
    int   y;
    int   z;
    logic mesh;
  } shape_t;

  // The labels that a link advances in a network. 0 if worms of that network do not take it.
  function automatic int stride_of(input shape_t shape, input logic high, input int node, input int port);
    int stride = climb_of(shape.x, shape.y, shape.z, node, port, shape.mesh) * (high ? 1 : -1);
    return takes_worms(shape.x, shape.y, shape.z, node, port, shape.mesh) && stride > 0 ? stride : 0;
  endfunction

  // The port of the farthest link that advances at most `most` labels, or -1.
  function automatic int port_within(input shape_t shape, input logic high, input int node, input int most);
    int found = -1;
    int farthest = 0;
    for (int port = 0; port < MaxPorts; port++) begin
      int stride = stride_of(shape, high, node, port);
      if (stride > farthest && stride <= most) begin
        found = port;
        farthest = stride;
      end
    end
    return found;
  endfunction

  // Whether the near worm could enter `node` of the spine, `offset` labels from the source, on its way to a label
  // `beyond` that node.
  function automatic logic draws_near_worm(input shape_t shape, input logic high, input int previous, input int node,
                                           input int offset, input int beyond);
    logic draws = 1'b0;
    for (int port = 0; port < MaxPorts; port++) begin
      int from = neighbour_of(shape.x, shape.y, shape.z, node, port);
      int stride = stride_of(shape, !high, node, port);
      if (stride > 0 && stride < offset && from != previous) begin
        draws |= stride_of(shape, high, from, port_within(shape, high, from, stride + beyond)) == stride;
      end
    end
    return draws;
  endfunction

  // The high network takes the labels up to the source's antipode, or a mesh's last, and the low one the rest. In each,
  // the spine is the path that takes every node's farthest link. One worm follows it some way and serves all that is on
  // it or beyond, and another the rest, so that they share no link. topology/plans/multipath.cpp does the same.
  function automatic served_t served_of(input int size_x, input int size_y, input int size_z, input int source,
                                        input logic mesh = 1'b0);
    shape_t shape = '{x: size_x, y: size_y, z: size_z, mesh: mesh};
    int nodes = size_x * size_y * size_z;
    int here = label_of(size_x, size_y, size_z, source, mesh);
    served_t served = '0;
    for (int network = 0; network < 2; network++) begin
      logic high = network == 0;
      int near = port_within(shape, high, source, 1);
      int far = port_within(shape, high, source, nodes);
      // Each of only two nodes has a link in one network alone, which then takes the antipode.
      int reach = mesh || nodes == 2 ? (high ? nodes - 1 - here : here) : (nodes - network) / 2;
      int longest = reach;
      int node = source;  // the spine's last, and the two before it
      int previous = source;
      int earlier = source;
      int offset = 0;
      int stride = 0;  // from `previous` to `node`
      int steps = 0;
      logic grows = near != far;
      logic [ouro_endpoint_pkg::MaxNodes-1:0] on_spine = '0;  // by offset
      while (grows && offset < reach) begin
        int port = port_within(shape, high, node, nodes);
        int next = offset + stride_of(shape, high, node, port);
        int near_hops = next - steps - 1;
        int far_hops = steps + 1 + reach - next;
        int longer = near_hops > far_hops ? near_hops : far_hops;
        grows = next <= reach && longer <= longest;
        if (grows && steps > 1) grows = !draws_near_worm(shape, high, earlier, previous, offset - stride, stride + 1);
        if (grows) begin
          earlier = previous;
          previous = node;
          node = neighbour_of(size_x, size_y, size_z, node, port);
          stride = next - offset;
          offset = next;
          longest = longer;
          on_spine[offset] = 1'b1;
          steps++;
        end
      end

      for (int place = 1; place <= reach; place++) begin
        logic is_far = steps > 0 && (place > offset || on_spine[place]);
        served[is_far ? far : near][(here + (high ? place : nodes - place)) % nodes] = 1'b1;
      end
    end
    return served;
  endfunction
endpackage
