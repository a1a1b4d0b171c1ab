"""Wires the parts into a running process, and the operator's commands around it."""
