from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from games import all_games
from portal.imports.models import Import
from portal.imports.plans import NameFound, Preview
from portal.imports.reading import Choices
from portal.imports.reading.dates import ORDERS
from portal.imports.reading.findings import Column, Unreadable
from portal.imports.reading.headings import ROLES, ROSTER_ROLES
from portal.imports.reading.limits import check_size
from portal.imports.reading.text import ENCODINGS

ROSTER = "roster"
AS_FOUND = ("", "Work it out")
SETTINGS = ("date_order", "date", "title", "encoding", "sheet", "header_line")


def _contents() -> list[tuple[str, str]]:
    results = [(game.name, f"Results of {game.title}") for game in all_games()]
    return [*results, (ROSTER, "A roster of names")]


class UploadForm(forms.Form):
    holds = forms.ChoiceField(label="What is in it?", choices=_contents, widget=forms.RadioSelect)
    file = forms.FileField(
        label_suffix="",
        help_text="CSV, TSV, xlsx, a BG Stats export or BoardGameGeek plays, up to 20 MB.",
    )

    def clean_file(self) -> "UploadedFile[bytes]":
        file: UploadedFile[bytes] = self.cleaned_data["file"]
        try:
            check_size(file.size or 0)
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None
        return file

    @property
    def game(self) -> str:
        holds: str = self.cleaned_data["holds"]
        return "" if holds == ROSTER else holds


class CorrectionsForm(forms.Form):
    """The questions that a file raised, and all else that an organiser can set right."""

    use_required_attribute = False

    def __init__(self, batch: Import, preview: Preview, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.before, self.preview = batch.choices, preview
        reading = preview.reading
        self._add_settings(bool(batch.game))
        for question in reading.questions:
            if question.answers:
                answers = question.answers.items()
                self.fields[question.choice] = forms.ChoiceField(
                    choices=answers, widget=forms.RadioSelect
                )
            self.fields[question.choice].label = question.text
        roles = (ROLES if batch.game else ROSTER_ROLES).items()
        for number, column in enumerate(reading.columns, 1):
            label = {"aria-label": f"What {column.heading or f'column {number}'} holds"}
            self.fields[f"column_{number}"] = forms.ChoiceField(
                choices=roles, initial=column.role, widget=forms.Select(label)
            )
        for number, found in enumerate(preview.names):
            attributes = {"aria-label": f"{found.name} is the same as", "list": "known-names"}
            attributes["placeholder"] = "Someone else?"
            self.fields[f"same_{number}"] = forms.CharField(
                initial=found.same_as, max_length=80, widget=forms.TextInput(attributes)
            )
            if found.perhaps:
                self.fields[f"slip_{number}"] = forms.BooleanField(label=f"It is {found.perhaps}")
        for field in self.fields.values():
            field.required = False

    def _add_settings(self, is_results: bool) -> None:
        reading, fields = self.preview.reading, self.fields
        if is_results:
            fields["date_order"] = _menu("Order of dates", ORDERS.items())
            fields["date"] = forms.DateField(
                label="Date of games that have none", widget=forms.DateInput({"type": "date"})
            )
            fields["title"] = forms.CharField(label="The game's name in the file", max_length=200)
        if len(reading.sheets) > 1:
            fields["sheet"] = _menu("Sheet", zip(reading.sheets, reading.sheets, strict=True))
        if not reading.sheets:
            fields["encoding"] = _menu("Encoding", ENCODINGS.items())
        if reading.source == "table":
            fields["header_line"] = forms.IntegerField(
                label="Line of the headings", min_value=1, max_value=1_000_000
            )
            fields["header_line"].widget.attrs["placeholder"] = reading.header_line or ""
        self.initial = {name: getattr(self.before, name) or None for name in SETTINGS}

    def questions(self) -> list[forms.BoundField]:
        return [self[question.choice] for question in self.preview.reading.questions]

    def settings(self) -> list[forms.BoundField]:
        asked = {question.choice for question in self.preview.reading.questions}
        return [self[name] for name in SETTINGS if name in self.fields and name not in asked]

    def columns(self) -> list[tuple[Column, forms.BoundField]]:
        columns = enumerate(self.preview.reading.columns, 1)
        return [(c, self[f"column_{n}"]) for n, c in columns if c.heading or c.examples]

    def names(self) -> list[tuple[NameFound, forms.BoundField, forms.BoundField | None]]:
        return [
            (found, self[f"same_{number}"], self[f"slip_{number}"] if found.perhaps else None)
            for number, found in enumerate(self.preview.names)
        ]

    def choices(self) -> Choices:
        data, before = self.cleaned_data, self.before
        same = dict(before.same)
        for number, found in enumerate(self.preview.names):
            same[found.name] = (
                found.perhaps if data.get(f"slip_{number}") else data[f"same_{number}"]
            )
        columns = dict(before.columns)
        for number, column in enumerate(self.preview.reading.columns, 1):
            if data[f"column_{number}"] not in ("", column.role):
                columns[str(number)] = data[f"column_{number}"]
        chosen = Choices(
            date_order=data.get("date_order", ""),
            date=str(data.get("date") or ""),
            title=data.get("title", ""),
            encoding=data.get("encoding", ""),
            sheet=data.get("sheet", ""),
            header_line=data.get("header_line") or 0,
            columns=columns,
            same={name: other for name, other in same.items() if other},
        )
        another_table = (chosen.sheet, chosen.header_line) != (before.sheet, before.header_line)
        return replace(chosen, columns={}) if another_table else chosen


def _menu(label: str, options: Iterable[tuple[str, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[AS_FOUND, *options])
