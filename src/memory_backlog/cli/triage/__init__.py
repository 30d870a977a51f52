"""`triage`: its screens, and what each key does."""
