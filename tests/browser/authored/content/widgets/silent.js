// Loads, but never registers its widget.
