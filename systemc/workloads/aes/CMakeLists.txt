ouro_workload(aes)
