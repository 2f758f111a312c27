"""How a fight is likely to go. All is pure but `pool`, `child` and `__main__`."""
