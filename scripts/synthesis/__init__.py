"""What scripts/synth is made of."""
