"""`tengen grid`: several settings over several seeds, on one Elo scale."""
