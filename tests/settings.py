"""The site's settings, kept away from the developer's own data and variables."""

import atexit
import os
import shutil
import tempfile

from tests.harness.processes import free_port
from tests.harness.services import postgresql_url
from tests.harness.sites import clean_environment

_folder = tempfile.mkdtemp(prefix="pokersite-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
_variables = {"POKERSITE_DATA_DIR": _folder, "DJANGO_SETTINGS_MODULE": __name__}

#: Set where the tests are to use PostgreSQL, which `conftest` then starts on this port.
POSTGRESQL_PORT = free_port() if os.environ.get("TEST_DATABASE") == "postgresql" else None
if POSTGRESQL_PORT:
    _variables["DATABASE_URL"] = postgresql_url(POSTGRESQL_PORT, "postgres")

_environment = clean_environment(**_variables)
os.environ.clear()
os.environ.update(_environment)

from pokersite.settings import *  # noqa: E402, F403
