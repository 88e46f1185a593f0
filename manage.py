#!/usr/bin/env python3
"""Django's usual entry point. The installed `pokersite` command is the same program."""

import sys

from pokersite.cli import main

if __name__ == "__main__":
    sys.exit(main())
