from django.contrib import admin

from pokersite.boards.models import Board
from pokersite.jobs.admin import JobAdmin


@admin.register(Board)
class BoardAdmin(JobAdmin):
    list_display = (*JobAdmin.list_display, "score")
