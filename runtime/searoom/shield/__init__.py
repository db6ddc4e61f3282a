"""The last word on every order. It knows nothing of any proposer or model."""
