"""Giving the tables in pages their Roll buttons, and publishing them for the browser."""
