"""The Celery application. Its messages only wake workers: the database holds the queue."""

import os
from typing import Any

import django
from celery import Celery, signals
from celery.loaders.app import AppLoader
from django.apps import apps
from django.conf import settings

# These would outrank the settings below, and can only be meant for some other application.
for _name in [name for name in os.environ if name.startswith("CELERY_")]:
    del os.environ[_name]


class _Loader(AppLoader):
    """Where children are spawned and not forked, as on macOS, each starts without Django."""

    def import_default_modules(self) -> Any:
        if not apps.ready:
            django.setup()
        return super().import_default_modules()


signals.setup_logging.connect(lambda **_: None, weak=False)  # keeps Django's logging

# Celery's Django fix-up would reconnect to the database for every task, and would put the working
# folder on `sys.path`, where another package called `engine` could shadow ours.
app = Celery("pokersite", fixups=[], loader=_Loader)

app.conf.update(
    broker_channel_error_retry=True,
    broker_connection_retry_on_startup=True,
    imports=["pokersite.jobs.workers"],
    task_acks_late=True,
    task_default_queue="pokersite",
    task_ignore_result=True,
    task_publish_retry=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_enable_remote_control=False,
    worker_proc_alive_timeout=120,  # a spawned child has to import the site first
)

if settings.REDIS_URL:
    app.conf.update(
        broker_url=settings.REDIS_URL,
        # With the defaults, publishing hangs for as long as Redis is down or frozen.
        broker_transport_options={
            "max_retries": 0,
            "socket_connect_timeout": 1,
            "socket_timeout": 1,
        },
        worker_prefetch_multiplier=1,
    )
else:
    app.conf.update(
        broker_url="memory://localhost/",
        broker_transport_options={"polling_interval": 0.01},
        worker_prefetch_multiplier=0,
    )
