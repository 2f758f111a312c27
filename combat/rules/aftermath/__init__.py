"""After a fight: its summary, advancement, and the days that follow."""
