"""For the migrations that move a kind's input from a table of its own into `Job.input`."""

import json
from collections.abc import Sequence
from typing import Any

from django.db import migrations

_AT_ONCE = 2000


def gather_inputs(app: str, model: str, fields: Sequence[str]) -> migrations.RunPython:
    def gather(apps: Any, editor: Any) -> None:
        rows = apps.get_model(app, model).objects.order_by("job").values_list("job", *fields)
        last = 0
        while page := list(rows.filter(job__gt=last)[:_AT_ONCE]):
            inputs = [(json.dumps(dict(zip(fields, row, strict=True))), job) for job, *row in page]
            with editor.connection.cursor() as cursor:
                cursor.executemany("UPDATE jobs_job SET input = %s WHERE number = %s", inputs)
            last = page[-1][0]

    return migrations.RunPython(gather)
