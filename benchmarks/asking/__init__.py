"""How well `about=` finds what an opinion says on a subject."""
