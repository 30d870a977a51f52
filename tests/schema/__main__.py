"""Validates every query that we send against `@octokit/graphql-schema`, which npm installs into a temporary folder."""

import inspect
import json
import subprocess
import sys
from tempfile import TemporaryDirectory

from memory_backlog.trackers import queries

EXAMPLES = {"size": 100, "numbers": [1, 2], "shas": ["0123abc"]}
VALIDATE = """
import { readFileSync } from "node:fs";
import { validate } from "@octokit/graphql-schema";
for (const [name, query] of Object.entries(JSON.parse(readFileSync(0, "utf8")))) {
  const errors = validate(query).map((error) => error.message);
  console.log(`${name}: ${errors.join(" ") || "valid"}`);
  if (errors.length) process.exitCode = 1;
}
"""


def every_query():
    for name, value in vars(queries).items():
        if inspect.isfunction(value) and not name.startswith("_"):
            yield name, value(*[EXAMPLES[parameter] for parameter in inspect.signature(value).parameters])
        elif isinstance(value, str) and value.startswith("query "):
            yield name, value


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, "@octokit/graphql-schema"]
        subprocess.run(install, check=True)
        command = ["node", "--input-type=module", "--eval", VALIDATE]
        sys.exit(subprocess.run(command, cwd=folder, input=json.dumps(dict(every_query())), text=True).returncode)
