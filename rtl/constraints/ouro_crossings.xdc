# For Vivado: the paths between the clocks of ouro_torus or ouro_axi_torus with NodeClocks, or of their exports.
#
# Read it after your clocks are defined, and set this to the shortest of their periods, in ns. Do not declare those
# clocks asynchronous groups or false paths to each other: that would override the limits below.
set ouro_shortest_period 5.0

# A Gray-coded count must arrive before it changes again.
set_max_delay -datapath_only $ouro_shortest_period -from [all_clocks] -to [get_pins -hier *unsettled_written_q*/D]
set_max_delay -datapath_only $ouro_shortest_period -from [all_clocks] -to [get_pins -hier *unsettled_read_q*/D]
# An entry must arrive before its count has passed the synchronizer.
set_max_delay -datapath_only $ouro_shortest_period -from [get_cells -hier *crossing_entries_q*] -to [get_cells -hier *crossed_data_q*]
# The reset reaches a node at any moment, and ends on the node's clock.
set_false_path -from [get_cells -hier *crossing_clear_q*] -to [get_cells -hier *settled_clear_q*]

# The sources say this themselves, but an export has no attributes.
set_property ASYNC_REG TRUE [get_cells -hier {*settled_written_q* *settled_read_q* *settled_clear_q*}]
