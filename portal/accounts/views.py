from allauth.account.views import password_reset
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def reset_password(request: HttpRequest) -> HttpResponse:
    """Show allauth's password reset, or explain what to do on a site that cannot send email."""
    if not settings.HAS_MAIL_SERVER:
        return render(request, "accounts/no_mail.html")
    response: HttpResponse = password_reset(request)
    return response
