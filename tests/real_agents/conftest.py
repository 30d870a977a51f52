"""`make agents` installs the clients, and names their folder in REAL_CLIENTS. Without it there is nothing to run."""

import os

collect_ignore_glob = [] if "REAL_CLIENTS" in os.environ else ["*.py"]
