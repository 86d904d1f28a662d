"""A campaign's own copy of the handbook: making one, and bringing it up to a later release."""
