"""A batch in words and pictures."""

import json
import shlex
from functools import cached_property
from typing import Any

from django.utils.safestring import SafeString

from engine import RULE_SETS
from pokersite.batches.charts import Bar, bars_of, draw_columns
from pokersite.batches.models import Batch, ItemKind
from pokersite.boards.presentation import rules_in_words
from pokersite.comparisons.presentation import OUTCOMES
from pokersite.jobs.models import Status, Verdict
from pokersite.pages.presenting import Badge, Presentation
from pokersite.pictures import artwork
from pokersite.pictures.previews import ACCENT, MUTED, Preview
from pokersite.pictures.shares import Share, shares_of
from pokersite.problems.wording import counted

_VERDICTS = OUTCOMES | {Verdict.UNKNOWN.value: str(Verdict.UNKNOWN.label)}
_SHORT_VERDICTS = ("Player 1", "Tie", "Player 2", "Open")


class BatchPresentation(Presentation[Batch]):
    noun = "Batch"

    @property
    def of_boards(self) -> bool:
        return self.job.item_kind == ItemKind.BOARDS

    @property
    def contents(self) -> str:
        return counted(self.job.total, "board" if self.of_boards else "comparison")

    @property
    def badge(self) -> Badge:
        batch = self.job
        solved = batch.result["done"] if batch.result else batch.finished - batch.invalid
        if batch.status == Status.DONE and solved == batch.total:
            return Badge(f"{self.contents} solved", "good")
        if batch.status == Status.DONE:
            return Badge(f"{solved:,} of {self.contents} solved", "open")
        status, tone = super().badge
        return Badge(f"{status}: {solved:,} of {batch.total:,} solved", tone)

    @property
    def rules(self) -> str:
        shared = self.job.shared_rules
        if shared is None:
            return "Boards under various rules" if self.of_boards else "Hands under various rules"
        return (
            rules_in_words(**shared)
            if self.of_boards
            else f"{RULE_SETS[shared['rules']].title} rules"
        )

    @cached_property
    def bars(self) -> list[Bar]:
        return bars_of(self._summary.get("histogram", []))

    @cached_property
    def shares(self) -> list[Share]:
        verdicts = self._summary.get("verdicts")
        return list(shares_of(verdicts, _VERDICTS)) if verdicts and self._summary["done"] else []

    @property
    def figures(self) -> list[tuple[str, str]]:
        summary = self._summary
        if not self.bars:
            return []
        figures = [("Mean score", f"{summary['mean_score']:,.1f}")]
        if summary["mean_submitted_score"] is not None:
            figures.append(("Mean as played", f"{summary['mean_submitted_score']:,.1f}"))
        figures += [
            ("Lowest", f"{summary['min_score']:,}"),
            ("Highest", f"{summary['max_score']:,}"),
        ]
        if unproven := summary["done"] - summary["proven"]:
            figures.append(("Not proven", f"{unproven:,}"))
        return figures

    @property
    def faults(self) -> int:
        """How many items could not be read or solved."""
        return self.job.invalid + int(self._summary.get("failed", 0))

    @property
    def thumbnail(self) -> SafeString:
        return artwork.file_thumbnail()

    def text_lines(self) -> list[str]:
        return [
            self.headline,
            *(f"{name}: {figure}" for name, figure in self.figures),
            *(f"{share.label}: {share.count:,} ({share.percentage})" for share in self.shares),
        ]

    def curl_arguments(self) -> list[str]:
        options = {
            name: value if isinstance(value, str) else json.dumps(value)
            for name, value in self.job.options.items()
            if (name in ("rules", "dead")) != self.of_boards
        }
        fields = {"file": "@YOUR_FILE", "kind": self.job.item_kind, **options}
        if not self.job.listed:
            fields["listed"] = "false"
        return [f"-F {shlex.quote(f'{name}={value}')}" for name, value in fields.items()]

    def draw(self, preview: Preview) -> None:
        if self.shares:
            tally = [{"from": 0, "to": 0, "count": share.count} for share in self.shares]
            draw_columns(preview, bars_of(tally), _SHORT_VERDICTS)
        elif self.bars:
            draw_columns(preview, self.bars, [f"{bar.low:,}" for bar in self.bars])
        else:
            for place in range(3):
                preview.card(None, 108 + place * 152, 222, 140)
        preview.title(self.job.title, self.noun)
        preview.write(self.headline, 42, ACCENT, most_lines=2)
        if self.shares:
            preview.shares(self.shares)
        for name, figure in self.figures[:4]:
            preview.write(f"{name}: {figure}", 26, MUTED, most_lines=1)

    @property
    def _summary(self) -> dict[str, Any]:
        return self.job.result or {}
