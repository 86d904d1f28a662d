"""The DM's tools."""
