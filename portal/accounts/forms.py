"""allauth's password forms, with an offer to revoke the account's API tokens."""

from typing import Any

from allauth.account import forms as allauth_forms
from django import forms

from portal.accounts.models import User


class RevokeTokensMixin(forms.Form):
    """Adds a box to revoke API tokens, which anyone with the old password could have created."""

    user: User | None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if count := self.user.tokens.count() if self.user else 0:
            self.fields["revoke_tokens"] = forms.BooleanField(
                required=False,
                label_suffix="",
                label=f"Revoke my {'API token' if count == 1 else f'{count} API tokens'} too",
                help_text="Tick this if someone else may have known your password."
                " Programs that use a token stop at once.",
            )

    def save(self) -> None:
        super().save()  # type: ignore[misc]
        if self.user and self.cleaned_data.get("revoke_tokens"):
            self.user.tokens.all().delete()


class ChangePasswordForm(RevokeTokensMixin, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(RevokeTokensMixin, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    pass
