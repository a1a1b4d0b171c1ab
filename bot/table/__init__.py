"""A table as a value: what can be done at it, what happened, and what each person may see."""
