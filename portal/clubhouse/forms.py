from django import forms

from portal.clubhouse.models import LONGEST_ANNOUNCEMENT


class AnnouncementForm(forms.Form):
    # The service checks the length, once a browser's two-character line endings count as one.
    text = forms.CharField(
        label="Announcement", widget=forms.Textarea({"rows": 4, "maxlength": LONGEST_ANNOUNCEMENT})
    )
