from django.contrib import admin

from pokersite.comparisons.models import INPUT_FIELDS, Comparison
from pokersite.jobs.admin import JobAdmin


@admin.register(Comparison)
class ComparisonAdmin(JobAdmin):
    input_fields = INPUT_FIELDS
    list_display = (*JobAdmin.list_display, "rules", "verdict")
