"""Getting, running and handing on droids."""
