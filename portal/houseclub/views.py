from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from portal.accounts.identity import account_of
from portal.houseclub import services


@login_required
@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    on = "off" not in request.POST
    services.switch(account_of(request).player, on=on)
    messages.success(request, f"The house club is switched {'on' if on else 'off'}.")
    return redirect("home")
