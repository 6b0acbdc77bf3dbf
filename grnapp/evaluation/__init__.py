"""Rankings and networks against known edges."""
