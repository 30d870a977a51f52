"""The commands for guards."""

import click

commands = click.Group()
