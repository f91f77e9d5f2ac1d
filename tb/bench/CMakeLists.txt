include(../models/program.cmake)
ouro_tb_program(bench)
