"""What is drawn: `wrapping` makes rows, `text_view` draws them, and `panels` draws the rest."""
