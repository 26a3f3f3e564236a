"""The largest input that is read. Dobbs, at 213 pages, is a 1.3 MB file of under half a million characters."""

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 50 * MEGABYTE
MAX_CHARACTERS = 10_000_000
