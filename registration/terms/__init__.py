"""What a player agrees to: the consents' wording, the privacy notice and the organiser's rulebook."""
