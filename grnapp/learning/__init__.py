"""Learning from known edges what each regulator's targets look like in the data."""
