"""`pokersite`, with its children spawned and not forked, as on macOS."""

import sys

import billiard

from pokersite.cli import main

if __name__ == "__main__":
    billiard.set_start_method("spawn", force=True)
    sys.exit(main())
