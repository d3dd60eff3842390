"""The ways to learn a dictionary, behind the interface in method.py."""
