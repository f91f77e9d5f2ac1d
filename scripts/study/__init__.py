"""The studies in the docs."""
