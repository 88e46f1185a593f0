"""Measurements. Each prints Markdown for the docs, and states its targets as ratios in one run."""
