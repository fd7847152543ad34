from django.urls import include, path
from django.utils.module_loading import autodiscover_modules

from accounts import inspection
from core.catalog import catalog
from deploy.home import home

# Here and not at start-up, since a worker has no use for them.
autodiscover_modules("admin")

urlpatterns = [
    path("", home, name="home"),
    path("api/v1/", include("deploy.api.urls")),
    path("jsi18n/", catalog, name="js-catalog"),
    path("", include("deploy.ops.urls")),
    path("admin/", inspection.site.urls),
    path("", include("accounts.urls")),
    path("", include("games.urls")),
    path("", include("bots.urls")),
    path("", include("tournaments.urls")),
]

handler400 = "core.error_pages.bad_request"
handler403 = "core.error_pages.forbidden"
handler404 = "core.error_pages.not_found"
handler500 = "core.error_pages.server_error"
