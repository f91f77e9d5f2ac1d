ouro_workload(neural-net)
