"""The shipped bundles, as `searoom train` writes them. Data only."""
