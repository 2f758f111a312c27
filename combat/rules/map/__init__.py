"""The map: where everyone is, and what follows from that."""
