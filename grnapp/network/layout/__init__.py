"""Where each gene stands in a picture."""
