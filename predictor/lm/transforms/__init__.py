"""From a model to another model, or to and from ARPA."""
