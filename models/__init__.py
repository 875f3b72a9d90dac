"""The bundled English model. README.md is its card."""
