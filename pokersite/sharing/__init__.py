"""What is owned, listed, shared and pictured, whether or not it was ever queued."""
