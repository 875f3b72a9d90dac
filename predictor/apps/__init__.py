"""Front ends. They call the public surface of `predictor` and nothing below it."""
