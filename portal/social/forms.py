from django import forms

from portal.social.models import Audience


class PlayerForm(forms.Form):
    """Names a player to follow or block. With `undo`, it is to unfollow or unblock them."""

    player = forms.CharField(max_length=40)
    undo = forms.BooleanField(required=False)


class PrivacyForm(forms.Form):
    online_to = forms.ChoiceField(label="Who sees that you are online", choices=Audience.choices)
