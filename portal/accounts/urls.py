from django.urls import include, path

from portal.accounts import views

urlpatterns = [
    path("accounts/password/reset/", views.reset_password),
    path("accounts/", include("allauth.urls")),
]
