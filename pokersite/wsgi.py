"""The site for any WSGI server: `pokersite.wsgi:application`."""

import os

from django.core.wsgi import get_wsgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "pokersite.settings"
_site = get_wsgi_application()

from pokersite.web import server  # noqa: E402 - it needs the settings

server.raise_file_limit()
application = server.with_lengths(_site)
