"""The helms that the bench can put aboard."""
