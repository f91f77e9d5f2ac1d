# The channel graph's routing plugin is linked in here, and wants its class to be called Model.
ouro_model(Model TOP ouro_routes SOURCES ${OURO_RTL_ROUTER} ../models/plugins/ouro_routes.sv OPTIMIZE -O0 ARGS -fno-dfg)
ouro_test(endpoint_graph SOURCES buffer_graph_test.cpp ../deadlock/channel_graph.cpp ../models/plugins/routes.cpp
          LIBRARIES ouro_tb_models ouro_endpoint Model)
