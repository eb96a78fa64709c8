"""Scores an event record into its rankings. It uses no Django."""
