"""What the buckets and the table hold, and how it is read and written. Nothing here decides anything."""
