"""The models' side of the boat: numbered requests in, answers out. Imports no numba."""
