"""Users' files: one table reader, and on top of it a reader for each kind of content."""
