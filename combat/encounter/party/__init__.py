"""The link between a fight and the party of its campaign."""
