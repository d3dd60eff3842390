"""Import, harvest and undo: all that writes news, prices and stocks."""
