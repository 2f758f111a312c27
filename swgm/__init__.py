"""The site: settings, serving, first-run set-up and sign-in."""

from catalog.compat.finder import serve_old_names

__version__ = "1.0.0"

serve_old_names(__file__)
