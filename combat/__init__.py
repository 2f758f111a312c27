"""What happens: the rules of a fight, its state and its pages."""

from catalog.compat.finder import serve_old_names

serve_old_names(__file__)
