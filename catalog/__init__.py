"""What things are: weapons, armour, craft, structures and characters."""

from catalog.compat.finder import serve_old_names

serve_old_names(__file__)
