"""What the map says of the combatants on it, and where to stand them."""
