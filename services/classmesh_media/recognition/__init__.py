"""Speech to text. A recording is only ever in memory."""
