from django.contrib import admin

from pokersite.boards.models import INPUT_FIELDS, Board
from pokersite.jobs.admin import JobAdmin


@admin.register(Board)
class BoardAdmin(JobAdmin):
    input_fields = INPUT_FIELDS
    list_display = (*JobAdmin.list_display, "score")
