"""The records that pass between the other packages."""
