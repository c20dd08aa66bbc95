"""The Droid Statutes, and searches for concealed gear."""
