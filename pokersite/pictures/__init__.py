"""Drawing cards and results: as SVG for pages, and as PNG for shared links."""
