"""The tables, the catalog and the Datalog, kept as TOML and validated on load."""
