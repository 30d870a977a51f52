"""Works out what a shell command would do, without running it.

1. Reading: `scanner` (words and quotes) and `grammar` (commands) turn the text into the tree of `syntax`.
2. Programs: `options` and `wrappers` are tables of which options take a value and which programs run others.
3. Effects: `effects` knows what a command does, with `output`, `writes` and `git`. `scratch` and `places` keep it.

`walk.read_call` goes through the tree, as a shell with the `state` that it has, and puts these together.
"""
