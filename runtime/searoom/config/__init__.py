"""What the user tells Searoom about the boat."""
