from django.contrib import admin

from pokersite.comparisons.models import Comparison
from pokersite.jobs.admin import JobAdmin


@admin.register(Comparison)
class ComparisonAdmin(JobAdmin):
    list_display = (*JobAdmin.list_display, "verdict")
