"""What is known of each word."""
