"""Expression tables in every format."""
