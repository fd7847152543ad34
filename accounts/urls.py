from django.urls import path

from accounts import first_admin, views

app_name = "accounts"
urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/keep/", views.keep, name="keep"),
    path("account/tokens/", views.new_token, name="new-token"),
    path("account/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
    path("account/export/", views.export, name="export"),
    path("account/delete/", views.delete, name="delete"),
    path(f"{first_admin.PATH}<str:key>/", views.set_up, name="set-up"),
]
