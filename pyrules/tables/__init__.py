"""The DM's rollable tables: recognising one from its cells, and rolling it."""
