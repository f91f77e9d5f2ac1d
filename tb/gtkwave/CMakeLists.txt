ouro_find(program OURO_GTKWAVE gtkwave gtkwave)
ouro_find(program OURO_XVFB_RUN xvfb xvfb-run)
ouro_find(program OURO_XAUTH xauth xauth)

ouro_test(gtkwave LIBRARIES ouro_sandbox ouro_wave)
add_dependencies(test_gtkwave ouro)
