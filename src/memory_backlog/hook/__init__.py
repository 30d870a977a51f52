"""The guard hook. `main` reads an event, `applying` finds the guards that apply, `judging` judges, `answer` answers.

A step depends on earlier calls, and `steps` is where to start on that.
"""
