"""What is made of finished matches: standings, rankings and records."""
