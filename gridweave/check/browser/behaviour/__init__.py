"""Faults that throw nothing. The detectors are in `esbuild/runtime/behaviour`."""
