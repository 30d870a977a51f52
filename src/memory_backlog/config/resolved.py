"""The settings of one checkout: what was given, over what its `.memory-backlog.toml` says."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, InstanceOf, ValidationError

from memory_backlog.config import setting_types
from memory_backlog.config.keys import Keys
from memory_backlog.config.mirror_dir import SETTINGS_FILE
from memory_backlog.config.project import Project, load_project
from memory_backlog.config.settings import Settings
from memory_backlog.errors import UsageError


class Config(Keys, BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    project: InstanceOf[Project]


Config.model_rebuild(_types_namespace={"setting_types": setting_types})


def resolve(given: Settings, root: Path) -> Config:
    """Reads the file of the checkout at `root` as it is now."""
    overrides = {name: getattr(given, name) for name in given.model_fields_set}
    return validate(load_project(root, overrides.pop("mirror_dir", None)), **overrides)


def validate(project: Project, **overrides: object) -> Config:
    """A bad value in the file is an error even while something overrides it."""
    try:
        config = Config(**project.file_values, mirror_dir=project.mirror_dir, project=project)
    except ValidationError as error:
        raise UsageError(f"{SETTINGS_FILE}: {setting_types.causes(error)}") from None
    config = config.model_copy(update=overrides)
    if len({config.find_label.lower(), config.backlog_label.lower(), config.stuck_label.lower()}) < 3:
        raise UsageError("find_label, backlog_label and stuck_label must be three different labels")
    return config
