"""Pictures of a table and of a score sheet, drawn from plain descriptions."""
