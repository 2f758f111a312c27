"""Keeps the names of earlier releases working. Nothing in the product uses them."""
