"""Every algorithm of the papers, the slower ones included, selectable by name."""
