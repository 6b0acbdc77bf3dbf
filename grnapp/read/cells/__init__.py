"""Any file as cells of text: archives, rows, numbers and headings."""
