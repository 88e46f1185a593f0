"""The views behind a share link, and what an owner can do there."""

import re
import shlex
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_http_methods, require_POST

from pokersite.jobs import tasks
from pokersite.jobs.clients import Client
from pokersite.jobs.models import ID_PATTERN, Job
from pokersite.pages.presenting import Presentation
from pokersite.pictures.previews import Preview

_PREVIEW_SECONDS = 3600


def result_page(
    request: HttpRequest, shown: Presentation[Any], template: str, **context: Any
) -> HttpResponse:
    job = shown.job
    link = request.build_absolute_uri(job.get_absolute_url())
    api = shlex.quote(request.build_absolute_uri(reverse(f"api:{job.kind}-list")) + "?wait=30")
    context |= {
        "job": job,
        "shown": shown,
        "is_owner": Client.of_browser(request).owns(job),
        "link": link,
        "as_text": "\n".join([shown.title, "", *shown.text_lines(), link]),
        "curl": " \\\n  ".join([f"curl {api}", *shown.curl_arguments()]),
    }
    response = render(request, template, context)
    patch_cache_control(response, private=True, no_cache=True)
    return _unindexed_if_unlisted(response, job)


def preview_image(shown: Presentation[Any]) -> HttpResponse:
    preview = Preview()
    shown.draw(preview)
    response = HttpResponse(preview.as_png(), content_type="image/png")
    patch_cache_control(response, max_age=_PREVIEW_SECONDS if shown.job.is_finished else 0)
    return _unindexed_if_unlisted(response, shown.job)


def check_id(id: str) -> None:
    """Keep text that cannot be an id, NUL bytes above all, away from the database."""
    if not re.fullmatch(ID_PATTERN, id):
        raise Http404


@require_POST
def stop(request: HttpRequest, id: str) -> HttpResponse:
    job = _owned_job(request, id)
    try:
        tasks.stop(job)
    except Job.DoesNotExist:
        raise Http404 from None
    return redirect(job)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, id: str) -> HttpResponse:
    job = _owned_job(request, id)
    if request.method != "POST":
        return render(request, "pages/delete.html", {"job": job})
    job.discard()
    messages.success(request, f"The {job.kind} has been deleted.")
    return redirect(f"{reverse('history')}?who=mine")


def _owned_job(request: HttpRequest, id: str) -> Job:
    check_id(id)
    job = get_object_or_404(Job, id=id)
    if not Client.of_browser(request).owns(job):
        raise PermissionDenied
    return job


def _unindexed_if_unlisted(response: HttpResponse, job: Job) -> HttpResponse:
    if not job.listed:
        response["X-Robots-Tag"] = "noindex"
    return response
