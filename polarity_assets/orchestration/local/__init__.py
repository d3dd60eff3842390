"""What only the command line and `polarity ui` need: a home's own instance, and its services."""
