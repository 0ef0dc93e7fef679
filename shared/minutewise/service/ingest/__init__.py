"""From an object in the bucket to items in the table. `worker.py` reads from top to bottom."""
