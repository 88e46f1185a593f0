"""`/healthz`: can a job be stored, and is anybody there to run it?"""

import redis
from django.conf import settings
from django.db import Error, transaction
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis.backoff import NoBackoff
from redis.retry import Retry

from pokersite.jobs.leases import live_workers
from pokersite.jobs.models import Job
from pokersite.web.middleware import discard_connections


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    broker = _broker()
    try:
        with transaction.atomic():
            # A database that is read-only or not migrated would pass a mere SELECT.
            Job.objects.create()
            transaction.set_rollback(True)
        workers = live_workers()
    except Error:
        discard_connections()
        body = {"status": "down", "database": "down", "broker": broker, "workers": None}
        return JsonResponse(body, status=503)
    status = "ok" if workers and broker != "down" else "degraded"
    return JsonResponse({"status": status, "database": "ok", "broker": broker, "workers": workers})


def _broker() -> str:
    if not settings.REDIS_URL:
        return "in-process"
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL,
            socket_timeout=0.5,
            socket_connect_timeout=0.5,
            retry=Retry(NoBackoff(), 0),
        ) as client:
            client.ping()
    except redis.RedisError:
        return "down"
    return "ok"
