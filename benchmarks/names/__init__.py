"""Fitting and measuring the correction of names."""
