"""A custom vocabulary for Amazon Transcribe, so that it hears the names right in the next recording."""
