"""What several commands take."""

from pathlib import Path

import click

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON for programs.")
tracker_option = click.option("--tracker", type=click.Choice(["github", "local"]), help="Where issues are kept.")
clone_option = click.option("--clone", is_flag=True, default=None, help="Work in a temporary clone of each repository.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show the plan and change nothing.")
publish_option = click.option(
    "--publish", type=click.Choice(["none", "commit", "push"]), help="How far status changes go."
)
