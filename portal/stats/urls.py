from django.urls import path

from portal.stats.views import characters, history, players, ratings, record

urlpatterns = [
    path("ratings/", ratings.rating_list, name="ratings"),
    path("characters/", characters.overview, name="characters"),
    path("characters/<slug:name>/", characters.character, name="character"),
    path("players/", players.search, name="players"),
    path("players/<str:handle>/", players.profile, name="player"),
    path("players/<str:handle>/versus/", players.versus, name="versus"),
    path("records/", history.history, name="records"),
    path("records/<slug:public_id>/", record.record_page, name="record"),
]
