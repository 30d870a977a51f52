"""From the rules that are already written down to drafts of guards, with how often each rule was broken."""
