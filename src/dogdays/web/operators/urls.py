from django.http import HttpResponse
from django.urls import path

app_name = "operators"
urlpatterns = [
    path("operators/", lambda request: HttpResponse(), name="information"),
    path("operators/confirm/<signed>/", lambda request, signed: HttpResponse(), name="confirm"),
    path("operators/calendar/<signed>/", lambda request, signed: HttpResponse(), name="status"),
]
