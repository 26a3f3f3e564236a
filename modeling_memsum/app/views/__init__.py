"""A result as people and programs read it. `entries.render` picks the view for a format; `brief` is what all say."""
