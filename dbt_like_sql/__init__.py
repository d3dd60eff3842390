"""The SQL models and checks, a package so that they ship in the wheel."""
