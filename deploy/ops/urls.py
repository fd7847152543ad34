from django.urls import path

from deploy.ops import health, staff
from deploy.ops.backup.views import backups_page

urlpatterns = [
    path("healthz", health.healthz),
    path("readyz", health.readyz),
    path("metrics", health.metrics),
    path("staff/", staff.staff_page, name="staff"),
    path("staff/backups/", backups_page, name="backups"),
]
