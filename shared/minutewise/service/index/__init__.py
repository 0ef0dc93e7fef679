"""A space's search index: immutable segments in the working bucket, and what is newer in the table.

Ingest only marks a meeting as unindexed. `opening` gives a query both parts, and `merging` moves marked meetings
into segments.
"""
