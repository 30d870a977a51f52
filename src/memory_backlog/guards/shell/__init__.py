"""Works out what a shell command would do, without running it.

1. Reading: `scanner` (words and quotes) and `grammar` (commands) turn the text into the tree of `syntax`.
2. Programs: `options` and `wrappers` are tables of which options take a value and which programs run others.
3. Effects: `output` knows what is printed, `writes` which files change, and `git` the branch and the commit message.

`walk.read_call` goes through the tree and puts these together.
"""
