"""What a map stores, and its geometry. It knows nothing of combatants."""
