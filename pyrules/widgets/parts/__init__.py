"""The parts that widgets are drawn with."""
