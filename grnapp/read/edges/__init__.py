"""Lists and matrices of edges."""
