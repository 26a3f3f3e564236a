"""Docket entries: summaries of Supreme Court cases, joined to their Supreme Court Database (SCDB) records."""
