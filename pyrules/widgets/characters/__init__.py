"""Widgets that make, show and keep characters."""
