"""The Tracker port, for GitHub and for local files."""
