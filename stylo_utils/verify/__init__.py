"""Did this person write it? Selectors, representations, one-class models, verifiers."""
