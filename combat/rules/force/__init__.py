"""Force powers: using them, keeping them up, and what they do."""
