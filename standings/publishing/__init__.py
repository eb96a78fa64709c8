"""What leaves the building afterwards: the results as files, an article, pictures and figures."""
