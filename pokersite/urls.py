from django.contrib import admin
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from pokersite.api.schema import docs_page
from pokersite.batches.api import BatchViewSet
from pokersite.batches.lookup import find_shared
from pokersite.boards import urls as boards
from pokersite.boards.api import BoardViewSet
from pokersite.comparisons import urls as comparisons
from pokersite.comparisons.api import ComparisonViewSet
from pokersite.jobs.health import healthz
from pokersite.jobs.models import ID_PATTERN

_router = SimpleRouter()
_router.register("boards", BoardViewSet, basename="board")
_router.register("comparisons", ComparisonViewSet, basename="comparison")
_router.register("batches", BatchViewSet, basename="batch")
_exports = [
    re_path(
        rf"^batches/(?P<id>{ID_PATTERN})/export\.{extension}$",
        BatchViewSet.as_view({"get": f"export_{extension}"}),
        name=f"batch-{extension}",
    )
    for extension in ("csv", "jsonl")
]

urlpatterns = [
    path("", include("pokersite.pages.urls")),
    path("", include("pokersite.history.urls")),
    path("", include(boards)),
    path("", include(comparisons)),
    path("", include("pokersite.batches.urls")),
    # These links also open a batch's items, of which the two apps know nothing.
    path("", include(boards.share_patterns), {"find": find_shared}),
    path("", include(comparisons.share_patterns), {"find": find_shared}),
    path("api/v1/", include(([*_router.urls, *_exports], "api"))),
    path("api/schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("api/docs/", docs_page, name="api-docs"),
    path("healthz", healthz),
    path("admin/", admin.site.urls),
]

handler400 = "pokersite.web.problems.bad_request"
handler404 = "pokersite.web.problems.not_found"
handler500 = "pokersite.web.problems.server_error"
