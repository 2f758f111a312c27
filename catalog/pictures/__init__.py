"""Uploaded pictures: checking, storing and serving them."""
