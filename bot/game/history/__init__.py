"""Reading the ledger, and undoing it."""
