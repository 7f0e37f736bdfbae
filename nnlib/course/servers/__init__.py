"""`nnlib lab` and `nnlib present`: the two servers."""
