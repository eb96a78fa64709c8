"""Telling people that an event is coming: the poster, a picture and a text to post."""
