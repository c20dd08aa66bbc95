"""The campaign's clock, and what happens to droids as it runs."""
