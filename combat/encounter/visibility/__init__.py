"""What players and seats know of a fight. Each view is built from the fields that they may see."""
