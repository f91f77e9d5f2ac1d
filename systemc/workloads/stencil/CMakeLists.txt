ouro_workload(stencil)
