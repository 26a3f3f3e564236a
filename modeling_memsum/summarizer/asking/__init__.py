"""What an opinion says on a subject that the user names."""
