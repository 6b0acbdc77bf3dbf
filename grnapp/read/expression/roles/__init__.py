"""What each column of a table is, judged by its values, its heading and its neighbours."""
