from django.urls import path

from portal.seeks import views

urlpatterns = [
    path("seeks/", views.index, name="seeks"),
    path("seeks/<slug:public_id>/", views.detail, name="seek"),
    path("seeks/<slug:public_id>/change/", views.change, name="change_seek"),
    path("seeks/<slug:public_id>/withdraw/", views.withdraw, name="withdraw_seek"),
    path("seeks/<slug:public_id>/bots/", views.play_bots, name="seek_bots"),
    path("seeks/<slug:public_id>/accept/", views.accept, name="accept_seek"),
    path("tables/<slug:public_id>/switch/", views.switch, name="switch_table"),
]
