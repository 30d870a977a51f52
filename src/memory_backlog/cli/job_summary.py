"""The page that GitHub Actions shows for a tick: what it did, and then how well the rules are held."""

from dataclasses import dataclass, field

from memory_backlog.backlog.overview import Overview, overview
from memory_backlog.cli import tick_report
from memory_backlog.cli.status import summary
from memory_backlog.errors import Failure, explain
from memory_backlog.logs import log
from memory_backlog.loop.result import Totals
from memory_backlog.workspace import Workspace


@dataclass(slots=True)
class JobSummary:
    path: str
    _levels: dict[str, Overview] = field(default_factory=dict)

    def add_levels(self, workspace: Workspace) -> None:
        repo = workspace.repo or workspace.location.root.name
        try:
            self._levels[repo] = overview(workspace)
        except (Failure, OSError) as error:  # the tick has done its work, and a chart is no reason to call it failed
            log("note", "warning", repo=repo, reason=f"the job summary lacks its levels: {explain(error)}")

    def write(self, totals: Totals, dry_run: bool) -> None:
        with open(self.path, "a", encoding="utf-8") as file:
            file.write(tick_report.as_markdown(totals, dry_run) + summary.markdown(self._levels))
