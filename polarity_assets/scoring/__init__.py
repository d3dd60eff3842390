"""Applying a dictionary or a trained model to text."""
