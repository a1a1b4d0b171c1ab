"""What both faces say in the same words."""
