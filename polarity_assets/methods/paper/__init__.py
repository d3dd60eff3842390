"""The method of Bernabé-Moreno et al. (2020)."""
