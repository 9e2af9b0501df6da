"""The catalogue of models, and finding and fetching them."""
