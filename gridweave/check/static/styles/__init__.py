"""The `styles` stage: every class that the component applies must make CSS in a real Tailwind build."""
