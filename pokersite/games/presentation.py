"""A game in words and pictures."""

from functools import cached_property

from django.utils.safestring import SafeString

from engine.cards import CELLS
from pokersite.boards.preview import draw_grid
from pokersite.games.models import KIND, Game
from pokersite.pages.grids import Grid
from pokersite.pictures import artwork
from pokersite.pictures.previews import ACCENT, MUTED, Preview
from pokersite.problems.wording import counted, scoring_in_words
from pokersite.sharing.presentation import Badge, Presentation


class GamePresentation(Presentation[Game], kind=KIND):
    noun = "Game of Poker Squares"
    plural = "Games"
    prefix = "g"

    @property
    def name(self) -> str:
        return self.record.name or self.noun

    @property
    def badge(self) -> Badge:
        game = self.record
        points = counted(game.score or 0, "point")
        helped = ", with help" if game.helped else ""
        if game.is_finished:
            return Badge(points + helped, "good")
        return Badge(f"{points} after {len(game.cells)} of {CELLS} cards{helped}", "open")

    @property
    def rules(self) -> str:
        return scoring_in_words(self.record.scoring)

    @cached_property
    def grid(self) -> Grid:
        return Grid.of(self.record.state.position.cells, self.record.lines)

    @property
    def thumbnail(self) -> SafeString:
        return artwork.board_thumbnail(self.record.state.position.rows)

    def curl_arguments(self) -> list[str]:
        game = self.record
        deal = {"daily": str(game.daily)} if game.daily else {"seed": game.told_seed}
        return self.json_arguments(game.scoring | deal)

    def draw(self, preview: Preview) -> None:
        draw_grid(preview, self.grid)
        preview.title(self.title, self.noun)
        preview.write(self.headline, 56, ACCENT)
        preview.write(self.rules, 24, MUTED)
