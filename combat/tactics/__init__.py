"""What a combatant would choose to do on its turn. Pure."""
