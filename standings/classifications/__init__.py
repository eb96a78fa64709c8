"""One module for each kind of table. `standings.scoring` puts them together."""
