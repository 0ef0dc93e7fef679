"""Answers to GET requests. Nothing here writes."""
