"""The rules that apply only to droids, such as ion charge, breakdowns and loads."""
