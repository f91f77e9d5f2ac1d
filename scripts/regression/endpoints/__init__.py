"""The checks of ouro_torus and ouro_axi_torus, and of their endpoints."""
