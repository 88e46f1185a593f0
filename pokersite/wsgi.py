"""The site for any WSGI server: `pokersite.wsgi:application`."""

import os

from django.core.wsgi import get_wsgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "pokersite.settings"

application = get_wsgi_application()
