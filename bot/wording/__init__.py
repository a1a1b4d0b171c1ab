"""What both frontends say in the same words."""
