"""What Python programs call. The command line prints what the same functions return."""
