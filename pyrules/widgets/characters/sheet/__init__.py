"""The character sheet. `taps` answers its `actions`, and `widget` puts its drawings together."""
