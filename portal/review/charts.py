"""The graph of a review: one seat's prospects, with each decision on the line."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine import JSON
from portal.core.charts import LineChart, Series
from portal.review.wording import round_name


@dataclass(frozen=True, slots=True)
class DecisionChart(LineChart):
    """The data for templates/review/_graph.html."""

    decisions: Sequence[JSON]

    @classmethod
    def of_score(cls, decisions: Sequence[JSON], final: float | None) -> "DecisionChart":
        values = [each["expected"] for each in decisions]
        return cls._of("Expected final score", decisions, values, final)

    @classmethod
    def of_chance(cls, decisions: Sequence[JSON], final: float | None) -> "DecisionChart":
        values = [100 * each["chance"] for each in decisions]
        return cls._of("Chance of winning, in per cent", decisions, values, final)

    @classmethod
    def _of(
        cls, title: str, decisions: Sequence[JSON], values: list[float], final: float | None
    ) -> "DecisionChart":
        steps = [round_name(each["round"]) for each in decisions]
        if final is not None:
            steps, values = [*steps, "End"], [*values, final]
        return cls(title, steps, [Series(title, values)], decisions)

    def dots(self) -> list[JSON]:
        """Each decision with its position. Mistakes come last, so that they are drawn on top."""
        placed = zip(self.decisions, self.points(self.series[0]), strict=False)
        dots = [decision | {"x": x, "y": y} for decision, (x, y) in placed]
        return sorted(dots, key=lambda dot: dot["mistake"])
