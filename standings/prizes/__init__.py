"""Prizes: who gets which, and the page on which the organiser sets them."""
