"""A model as plain arrays, in bounded memory."""
