"""Files, handled alike on every system."""
