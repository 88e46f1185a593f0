"""Hand comparison: rule sets, exact counting and explanations. Private."""
