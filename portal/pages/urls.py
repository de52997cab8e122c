from django.urls import path

from portal.pages import views

urlpatterns = [
    path("", views.home, name="home"),
    path("games/<slug:name>/", views.how_to_play, name="how_to_play"),
    path("games/<slug:name>/cards/", views.cards, name="cards"),
    path("about/", views.about, name="about"),
]
