"""From what the user chose to data that is ready for inference."""
