"""What users change through the API. Each change goes to the bucket, whose events do the rest."""
