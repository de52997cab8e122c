from django.urls import path

from portal.houseclub import views

urlpatterns = [path("staff/house-club/", views.switch, name="switch_house_club")]
