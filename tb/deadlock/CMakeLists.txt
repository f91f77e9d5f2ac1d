include(../models/program.cmake)
ouro_tb_program(channel_graph)
