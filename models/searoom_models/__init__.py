"""The shipped int8 models and their card. Data only: `searoom train` writes them."""
