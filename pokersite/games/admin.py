from django.contrib import admin

from pokersite.games.models import Game
from pokersite.sharing.admin import OwnedAdmin


@admin.register(Game)
class GameAdmin(OwnedAdmin):
    list_display = (*OwnedAdmin.list_display, "score", "daily")
    readonly_fields = ("status", "scoring", "score", "daily", "created_at", "finished_at")
