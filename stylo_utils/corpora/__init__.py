"""The public corpora, the registry that describes them, and an invented practice corpus."""
