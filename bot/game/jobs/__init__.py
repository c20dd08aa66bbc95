"""The one runner for whatever is quoted, paid for and rolled for, in the shop or the workshop."""
