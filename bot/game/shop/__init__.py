"""Quote, buy, install: the one path that every ware takes."""
