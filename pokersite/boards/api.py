from pokersite.api.schema import documented
from pokersite.api.views import JobViewSet
from pokersite.boards.models import Board
from pokersite.boards.serializers import BoardInput, BoardListQuery, BoardOutput
from pokersite.jobs.models import Kind


@documented
class BoardViewSet(JobViewSet):
    """The best places for the remaining cards on a 5x5 Poker Squares board."""

    kind = Kind.BOARD
    model = Board
    input_serializer = BoardInput
    serializer_class = BoardOutput
    list_query = BoardListQuery
