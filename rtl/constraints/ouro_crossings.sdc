# In SDC 2.0: the paths between the clocks of ouro_torus or ouro_axi_torus with NodeClocks, or of their exports.
#
# Read it after your clocks are defined, and set this to the shortest of their periods. Do not declare those clocks
# asynchronous groups or false paths to each other: that would override the limits below.
set ouro_shortest_period 5.0

proc ouro_limit {from to} {
    set_max_delay $::ouro_shortest_period -ignore_clock_latency -from $from -to $to
    set_false_path -hold -from $from -to $to
}

# A Gray-coded count must arrive before it changes again.
ouro_limit [all_clocks] [get_pins -hierarchical *unsettled_written_q*/D]
ouro_limit [all_clocks] [get_pins -hierarchical *unsettled_read_q*/D]
# An entry must arrive before its count has passed the synchronizer.
ouro_limit [get_cells -hierarchical *crossing_entries_q*] [get_cells -hierarchical *crossed_data_q*]
# The reset reaches a node at any moment, and ends on the node's clock.
set_false_path -from [get_cells -hierarchical *crossing_clear_q*] -to [get_cells -hierarchical *settled_clear_q*]
