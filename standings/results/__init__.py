"""The staff's view of the standings, and what settles them: throws and the lock."""
