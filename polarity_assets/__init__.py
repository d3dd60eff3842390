"""A financial sentiment dictionary learned from how stock prices reacted to the news."""
