# One model serves every torus: it has the most ports and labels that there can be, and leaves the rest idle.
ouro_model(SimulatedEndpoint TOP ouro_simulated_endpoint OPTIMIZE -O1
           SOURCES ${OURO_RTL_NETWORK} ouro_simulated_endpoint.sv
           ARGS -GFlitBits=${OURO_FLIT_BITS} -O3 --x-assign fast --x-initial fast -fno-dfg -fno-split --unroll-count 8
                --expand-limit 4)
ouro_model(TracedEndpoint TOP ouro_simulated_endpoint TRACE OPTIMIZE -O0
           SOURCES ${OURO_RTL_NETWORK} ouro_simulated_endpoint.sv
           ARGS -GFlitBits=${OURO_FLIT_BITS} --x-assign fast --x-initial fast -fno-dfg -fno-split --unroll-count 8
                --expand-limit 4 --no-trace-params --trace-max-array 4)
ouro_library(endpoint PUBLIC ouro_fabric PRIVATE SimulatedEndpoint TracedEndpoint)
