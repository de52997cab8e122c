from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from games import all_games
from portal.core.uploads import ENCODINGS, MAX_BYTES
from portal.imports.models import Import
from portal.imports.parsers import Choices, Reading
from portal.imports.parsers.datatypes import Column, Question, UnreadableFile
from portal.imports.parsers.dates import ORDERS
from portal.imports.parsers.headings import ROLES, ROSTER_ROLES
from portal.imports.parsers.limits import TOO_LARGE, check_size
from portal.imports.services.planning import (
    ALL,
    CHANGE_ACTIONS,
    CORRECT,
    Change,
    NameFound,
    Preview,
)

ROSTER = "roster"
AS_FOUND = ("", "Work it out")
SETTINGS = ("date_order", "date", "title", "encoding", "sheet", "header_line", "skip_faulty")


def _contents() -> list[tuple[str, str]]:
    results = [(game.name, f"Results of {game.title}") for game in all_games()]
    return [*results, (ROSTER, "A roster of names")]


class UploadForm(forms.Form):
    holds = forms.ChoiceField(label="What is in it?", choices=_contents, widget=forms.RadioSelect)
    file = forms.FileField(
        label_suffix="",
        help_text="CSV, TSV, xlsx, a BG Stats export or BoardGameGeek plays, up to 20 MB.",
        widget=forms.FileInput({"data-max-bytes": MAX_BYTES, "data-too-large": TOO_LARGE}),
    )

    def clean_file(self) -> "UploadedFile[bytes]":
        file: UploadedFile[bytes] = self.cleaned_data["file"]
        try:
            check_size(file.size or 0)
        except UnreadableFile as error:
            raise forms.ValidationError(str(error)) from None
        return file

    @property
    def game(self) -> str:
        """The name of the chosen game, or "" for a roster."""
        holds: str = self.cleaned_data["holds"]
        return "" if holds == ROSTER else holds


class CorrectionsForm(forms.Form):
    """The form on the preview page: the parser's questions, and corrections to its guesses.

    The fields depend on the file. `choices` turns the submitted values into the parser's Choices.
    """

    use_required_attribute = False

    def __init__(self, batch: Import, preview: Preview, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.before, self.preview = batch.choices, preview
        reading = preview.reading
        self._add_settings(bool(batch.game))
        for name, question in self._asked().items():
            if question.answers:
                answers = question.answers.items()
                self.fields[name] = forms.ChoiceField(choices=answers, widget=forms.RadioSelect)
            self.fields[name].label = question.text
        self._add_changes()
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

    def _asked(self) -> dict[str, Question]:
        """The parser's questions, keyed by the name of the field that answers each."""
        questions = enumerate(self.preview.reading.questions)
        return {f"ask_{n}" if each.key else each.choice: each for n, each in questions}

    def _add_changes(self) -> None:
        """Add a choice of action for each game that differs from the club's version of it."""
        for number, change in enumerate(self.preview.changes):
            actions = [
                each for each in CHANGE_ACTIONS.items() if change.can_correct or each[0] != CORRECT
            ]
            label = {"aria-label": f"What to do with {change.offered}"}
            self.fields[f"change_{number}"] = forms.ChoiceField(
                choices=actions, initial=change.action, widget=forms.Select(label)
            )
        if self.preview.change_count > 1:
            self.fields["change_all"] = forms.ChoiceField(
                label="For all of them", choices=[("", "As chosen above"), *CHANGE_ACTIONS.items()]
            )

    def _add_settings(self, is_results: bool) -> None:
        """Add the fields that apply to the whole file, such as its encoding and date order."""
        reading, fields = self.preview.reading, self.fields
        if is_results:
            fields["date_order"] = _select_field("Order of dates", ORDERS.items())
            fields["date"] = forms.DateField(
                label="Date of games that have none", widget=forms.DateInput({"type": "date"})
            )
            fields["title"] = forms.CharField(label="The game's name in the file", max_length=200)
            if reading.faults or self.before.skip_faulty:
                fields["skip_faulty"] = forms.BooleanField(label="Leave out the games with faults")
        if len(reading.sheets) > 1:
            fields["sheet"] = _select_field(
                "Sheet", zip(reading.sheets, reading.sheets, strict=True)
            )
        if not reading.sheets:
            fields["encoding"] = _select_field("Encoding", _encodings(reading))
            if reading.accented:
                fields["encoding"].help_text = f"Names now read: {', '.join(reading.accented)}."
        if reading.source == "table":
            fields["header_line"] = forms.IntegerField(
                label="Line of the headings", min_value=1, max_value=1_000_000
            )
            fields["header_line"].widget.attrs["placeholder"] = reading.header_line or ""
        self.initial = {name: getattr(self.before, name) or None for name in SETTINGS}

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self._asked()]

    def settings(self) -> list[forms.BoundField]:
        """The fields for the whole file, except those that the page shows somewhere else."""
        elsewhere = {*self._asked(), "skip_faulty", *(["encoding"] if self.checks_accents else [])}
        return [self[name] for name in SETTINGS if name in self.fields and name not in elsewhere]

    @property
    def checks_accents(self) -> bool:
        """Whether to ask for a check of accented names, because the encoding was guessed."""
        reading = self.preview.reading
        is_guess = "encoding" in self.fields and not reading.encoding.startswith("utf")
        return is_guess and bool(reading.accented)

    def changes(self) -> list[tuple[Change, forms.BoundField]]:
        return [(each, self[f"change_{n}"]) for n, each in enumerate(self.preview.changes)]

    def columns(self) -> list[tuple[Column, forms.BoundField]]:
        columns = enumerate(self.preview.reading.columns, 1)
        return [(c, self[f"column_{n}"]) for n, c in columns if c.heading or c.examples]

    def names(self) -> list[tuple[NameFound, forms.BoundField, forms.BoundField | None]]:
        return [
            (found, self[f"same_{number}"], self[f"slip_{number}"] if found.perhaps else None)
            for number, found in enumerate(self.preview.names)
        ]

    def choices(self) -> Choices:
        """The earlier choices, updated from the form. Another sheet or header resets columns."""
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
        answers = dict(before.answers)
        for name, question in self._asked().items():
            if question.key and data[name]:
                (columns if question.choice == "columns" else answers)[question.key] = data[name]
        changed = dict(before.changed)
        for number, change in enumerate(self.preview.changes):
            if data[f"change_{number}"] not in ("", change.action):
                changed[change.key] = data[f"change_{number}"]
        chosen = Choices(
            date_order=data.get("date_order", ""),
            date=str(data.get("date") or ""),
            title=data.get("title", ""),
            encoding=data.get("encoding", ""),
            sheet=data.get("sheet", ""),
            header_line=data.get("header_line") or 0,
            columns=columns,
            same={name: other for name, other in same.items() if other},
            answers=answers,
            skip_faulty=data.get("skip_faulty", False),
            changed={ALL: data["change_all"]} if data.get("change_all") else changed,
        )
        another_table = (chosen.sheet, chosen.header_line) != (before.sheet, before.header_line)
        return replace(chosen, columns={}, changed={}) if another_table else chosen


def _encodings(reading: Reading) -> Iterator[tuple[str, str]]:
    """The choices of encoding, each labelled with how the first accented name looks in it."""
    for encoding, label in ENCODINGS.items():
        try:
            name = reading.accented[0].encode(reading.encoding).decode(encoding)
        except (LookupError, ValueError):
            name = ""
        shown = name.isprintable() and name and "utf" not in reading.encoding + encoding
        yield encoding, f"{label}: {name}" if shown else label


def _select_field(label: str, options: Iterable[tuple[str, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[AS_FOUND, *options])
