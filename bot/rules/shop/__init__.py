"""Everything for sale. Each kind of ware says what it costs, what it takes and what it does."""
