"""A result as people and programs read it. `rows.render` picks the view for a format."""
