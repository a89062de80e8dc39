"""Each panel shows state, and passes on what the analyst asks for."""
