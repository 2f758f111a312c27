"""The calculators: no sign-in, and nothing stored. Each module holds one's form and its answer."""
