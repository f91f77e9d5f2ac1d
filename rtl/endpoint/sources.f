ouro_endpoint_pkg.sv
ouro_intake.sv
ouro_routing_flits.sv
ouro_injector.sv
ouro_sender.sv
ouro_tap_buffer.sv
ouro_receiver.sv
ouro_endpoint.sv
