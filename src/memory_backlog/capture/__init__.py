"""From memory folders to mirrors. The only part that reads a home folder."""
