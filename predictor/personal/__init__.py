"""What one person has typed and added, and its store."""
