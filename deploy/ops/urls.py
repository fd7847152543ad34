from django.urls import path

from deploy.ops import health, staff

urlpatterns = [
    path("healthz", health.healthz),
    path("readyz", health.readyz),
    path("metrics", health.metrics),
    path("staff/", staff.staff_page, name="staff"),
]
