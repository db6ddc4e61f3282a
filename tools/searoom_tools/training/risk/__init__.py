"""The collision risk index, and the classical indices that it is compared with."""
