"""Cups, in sentences and pages for either frontend."""
