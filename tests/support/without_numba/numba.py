"""Found in Numba's place by the processes of a test that is not about the expert."""

raise ImportError("this test is not marked `expert`")
