from pokersite.api.schema import documented
from pokersite.api.views import JobViewSet
from pokersite.comparisons.models import Comparison
from pokersite.comparisons.serializers import ComparisonInput, ComparisonListQuery, ComparisonOutput
from pokersite.jobs.models import Kind


@documented
class ComparisonViewSet(JobViewSet):
    """Which of two complete or partial hands wins, with exact counts."""

    kind = Kind.COMPARISON
    model = Comparison
    input_serializer = ComparisonInput
    serializer_class = ComparisonOutput
    list_query = ComparisonListQuery
