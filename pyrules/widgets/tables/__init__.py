"""Widgets that roll the DM's tables."""
