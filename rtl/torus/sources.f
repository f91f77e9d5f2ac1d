ouro_torus_pkg.sv
ouro_bare_torus.sv
