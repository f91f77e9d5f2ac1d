ouro_multipath_pkg.sv
ouro_straps.sv
ouro_strapped_endpoint.sv
ouro_torus.sv
