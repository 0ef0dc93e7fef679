"""Every limit on what users bring. docs/limits.md explains them."""

MEGABYTE = 1024 * 1024

# Files. These keep a refusal under 10 s and 2 GB.
FILE_BYTES = 128 * MEGABYTE
UNPACKED_BYTES = 128 * MEGABYTE
TEXT_FILE_CHARACTERS = 40_000_000
TEXT_FILE_LINES = 1_000_000
JSON_VALUES = 20_000_000
DOCX_TAGS = 5_000_000
MARKDOWN_CHARACTERS = 1_000_000

# Meetings
MEETING_SECONDS = 48 * 3600
TRANSCRIPT_CHARACTERS = 8_000_000
QUERY_CHARACTERS = 200
RUN_TEXTS = 40_000
# A space is related afresh at each change up to the first of these, and kept up incrementally up to the second.
FRESH_RUN_TEXTS = 1_000
SPACE_TEXTS = 500_000
# The paper's blocking compares every pair of references.
PAPER_RUN_TEXTS = 2_000

# The service
NAME_BYTES = 240
# One interval, one minute or one word list: each is stored as a single item.
PART_BYTES = 300_000
MINUTES_PER_FILE = 500
# Lambda takes 6 MB per request, and API Gateway hands it the body in base64.
API_BODY_BYTES = 4 * MEGABYTE
# The intervals that one request of live speech may touch.
STREAMED_INTERVALS = 200
RUN_NAMED_MEETINGS = 1_000

# Access. One object holds every space's members and tokens, and each request reads it.
SPACE_MEMBERS = 1_000
MEMBER_CHARACTERS = 320
SPACE_TOKENS = 100
