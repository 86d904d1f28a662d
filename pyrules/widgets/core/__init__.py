"""The machinery that runs a widget. Nothing here draws."""
