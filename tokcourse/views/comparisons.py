"""One column of a table from `tc.compare`, as a figure."""

from typing import TYPE_CHECKING

from tokcourse.arguments import require_choice, require_text
from tokcourse.views.figures import Figure, grouped_bars

if TYPE_CHECKING:
    import pandas as pd

# How to write each column's numbers in a figure.
FORMATS = {
    "vocabulary": "{:,.0f}",
    "tokens": "{:,.0f}",
    "bytes per token": "{:.2f}",
    "tokens per word": "{:.2f}",
    "UNK rate": "{:.1%}",
    "unused vocabulary": "{:.0%}",
}


def comparison(
    table: "pd.DataFrame", measure: str = "bytes per token", *, title: str | None = None
) -> Figure:
    """One column of a table from `tc.compare`, as a group of bars for each text."""
    if list(getattr(getattr(table, "index", None), "names", [])) != ["text", "tokenizer"]:
        raise TypeError("comparison draws the table that tc.compare(tokenizers, texts) gives.")
    numeric = [str(name) for name in table.select_dtypes("number")]
    column = table[require_choice(measure, "measure", numeric)]
    number = FORMATS.get(measure, "{:,.1f}")  # the learner may have added a column
    groups: dict[str, dict[str, float]] = {}
    for (text, tokenizer), value in zip(column.index, column, strict=True):
        groups.setdefault(str(text), {})[str(tokenizer)] = value
    alt = "; ".join(
        f"{text}: " + ", ".join(f"{name} {number.format(value)}" for name, value in bars.items())
        for text, bars in groups.items()
    )
    title = require_text(title or f"{measure[:1].upper()}{measure[1:]}, by tokenizer", "title")
    return grouped_bars(groups, title=title, x=measure, alt=alt, number=number)
