from allauth.account.decorators import secure_admin_login
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from portal.accounts.identity import account_of
from portal.accounts.models import User

admin.site.unregister(Group)
# Sign in through allauth, because the admin's own form has no rate limit.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    list_display = ["username", "email", "is_active", "is_staff", "is_bot", "last_seen"]
    list_filter = ["is_active", "is_staff", "is_bot"]
    search_fields = ["username", "email"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email"]}),
        ("Standing", {"fields": ["is_active", "is_staff", "is_superuser"]}),
    ]
    actions = ["issue_reset_link", "suspend", "reinstate"]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Staff cannot delete accounts: only deletion by the owner also anonymises the games."""
        return False

    @admin.action(description="Issue a password reset link", permissions=["change"])
    def issue_reset_link(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            parts = {
                "uidb36": user_pk_to_url_str(user),
                "key": default_token_generator.make_token(user),
            }
            path = reverse("account_reset_password_from_key", kwargs=parts)
            link = request.build_absolute_uri(path)
            self.message_user(request, f"Give {user} this link, good once for three days: {link}")

    @admin.action(description="Suspend", permissions=["change"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_active(request, users.exclude(pk=account_of(request).pk), False, "Suspended")

    @admin.action(description="Lift the suspension", permissions=["change"])
    def reinstate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_active(request, users, True, "Reinstated")

    def _set_active(
        self, request: HttpRequest, users: QuerySet[User], active: bool, verb: str
    ) -> None:
        for user in users:
            user.is_active = active
            user.save()
            self.log_change(request, user, f"{verb}.")
            self.message_user(request, f"{verb} {user}.")
