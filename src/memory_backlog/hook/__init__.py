"""The guard hook. `main` reads an event, `applying` finds the guards that apply, `judging` judges, `answer` answers."""
