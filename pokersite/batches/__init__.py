"""Files of many boards or comparisons."""
