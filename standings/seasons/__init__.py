"""Seasons: several events added up. Only the settings and who is who are stored; the rankings are derived."""
