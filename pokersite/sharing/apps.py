from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class SharingConfig(AppConfig):
    name = "pokersite.sharing"

    def ready(self) -> None:
        autodiscover_modules("presentation")
