"""The pages of equities: the table where they are asked, and the result."""
