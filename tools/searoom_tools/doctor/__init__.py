"""The checks of `searoom doctor`."""
