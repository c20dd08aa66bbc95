"""Taking droids and campaigns in and out."""
