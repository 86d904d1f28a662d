"""Widgets that roll dice for a player."""
