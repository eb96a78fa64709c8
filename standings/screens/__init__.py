"""What the public sees on phones and the projector, and the staff's controls for it."""
