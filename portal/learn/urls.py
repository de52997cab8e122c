from django.urls import path

from portal.learn import views

urlpatterns = [
    path("games/<slug:name>/learn/", views.start_lesson, name="start_lesson"),
    path("games/<slug:name>/table/", views.illustrated_page, {"page": "table"}, name="table_tour"),
    path("games/<slug:name>/turn/", views.illustrated_page, {"page": "turn"}, name="worked_turn"),
    path("games/<slug:name>/advice/<slug:id>/", views.character_advice, name="character_advice"),
    path("tables/<slug:public_id>/guidance/", views.table_guidance, name="table_guidance"),
    path("records/<slug:public_id>/standing/", views.standing, name="standing"),
]
