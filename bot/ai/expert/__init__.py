"""The `expert` player: a compiled search over sampled deals. Needs Numba."""
