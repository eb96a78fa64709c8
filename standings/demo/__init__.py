"""Events with invented people, for `turniej demo`."""
