from django.urls import path

from portal.social import views

urlpatterns = [
    path("people/", views.people, name="people"),
    path("people/follow/", views.follow, name="follow"),
    path("people/block/", views.block, name="block"),
    path("people/privacy/", views.privacy, name="privacy"),
]
