"""Moves, mishaps, ramming and chases, alike under either rule set."""
