"""Misheard names put right from a glossary. Importing this loads no model and no numpy."""

from minutewise.names.correct import correct_interval, correct_names
from minutewise.names.corrections import Corrected, Correction, apply_corrections
from minutewise.names.glossary import Entry, format_entry, parse_glossary

__all__ = [
    "Corrected",
    "Correction",
    "Entry",
    "apply_corrections",
    "correct_interval",
    "correct_names",
    "format_entry",
    "parse_glossary",
]
