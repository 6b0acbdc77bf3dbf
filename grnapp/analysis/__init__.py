"""Everything after inference, once, for the app, the command and Python."""
