"""What a space can be called. Apart from `keys`, so that the authorizer need not import the readers."""

import re

MAIN = "main"
# Lower case only, since a space is also a folder, and some file systems take HR and hr for the same one.
SPACE_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,62}")
