"""One module for each kind of classification. `standings.scoring` puts them together."""
