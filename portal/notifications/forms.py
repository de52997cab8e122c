from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from django import forms

from portal.accounts.notifications.topics import Topic
from portal.notifications.models import Channels

CHANNELS = [field.name for field in fields(Channels)]
CLOCK = forms.TimeInput({"type": "time"}, format="%H:%M")


class PreferencesForm(forms.Form):
    """A checkbox named TOPIC-CHANNEL for each choice, and the other notification settings."""

    daily_turn_email = forms.BooleanField(
        label="Email me about my turns once a day at most", required=False
    )
    quiet_from = forms.TimeField(label="From", required=False, widget=CLOCK)
    quiet_until = forms.TimeField(label="Until", required=False, widget=CLOCK)

    def __init__(self, current: dict[str, Any], data: Any = None) -> None:
        super().__init__(data, initial=current, label_suffix="")
        for topic in Topic:
            for channel in CHANNELS:
                self.fields[f"{topic}-{channel}"] = forms.BooleanField(
                    required=False,
                    initial=current["topics"][topic][channel],
                    disabled=(topic, channel) == (Topic.STAFF, "site"),
                    widget=forms.CheckboxInput({"aria-label": f"{topic.label}: {channel}"}),
                )

    def rows(self) -> Iterator[tuple[Topic, list[forms.BoundField]]]:
        for topic in Topic:
            yield topic, [self[f"{topic}-{channel}"] for channel in CHANNELS]

    def changes(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        topics = {
            topic: {channel: chosen[f"{topic}-{channel}"] for channel in CHANNELS}
            for topic in Topic.values
        }
        return {"topics": topics} | {name: chosen[name] for name in self.base_fields}
