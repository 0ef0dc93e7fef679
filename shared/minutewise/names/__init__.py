"""Misheard names put right from a glossary."""

from minutewise.names.corrections import Corrected, Correction, apply_corrections
from minutewise.names.glossary import Entry, format_entry, parse_glossary

__all__ = ["Corrected", "Correction", "Entry", "apply_corrections", "format_entry", "parse_glossary"]
