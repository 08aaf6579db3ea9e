"""Sets the benchmark's figures out as Markdown tables, and as a plot."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

Figures = dict[str, Any]
_INTERFACES = {"python": "Python", "command": "As a process", "browser": "In the browser"}
_ASKED = ("search", "related")
_PLOTTED = {
    "sour search, as a process": ("command", "search"),
    "Capture to sidebar": ("browser", "capture to sidebar"),
    "Keystroke to results": ("browser", "keystroke"),
    "Related pages": ("python", "related"),
    "Search": ("python", "search"),
}


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple):
        return " / ".join(map(_cell, value))
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 20 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"
    return "" if value is None else str(value)


def _table(head: list[str], rows: Iterable[list[Any]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _sizes(figures: Figures) -> dict[int, Figures]:
    return dict(sorted((int(count), parts) for count, parts in figures["sizes"].items()))


def _by_size(figures: Figures, title: str, part: Callable[[Figures], Figures]) -> str:
    columns = {count: part(parts) for count, parts in _sizes(figures).items()}
    names = dict.fromkeys(name for found in columns.values() for name in found)
    return _table(
        [title, *(f"{count:,}" for count in columns)],
        ([name, *(found.get(name) for found in columns.values())] for name in names),
    )


def _footprint(parts: Figures) -> Figures:
    groups = {name: parts.get(name, {}) for name in ("start", "captures", "upkeep")}
    groups["idle"] = parts.get("browser", {}).get("footprint", {})
    return {f"{group}: {k}": v for group, found in groups.items() for k, v in found.items()}


def _race(name: str, race: Figures) -> Iterator[str]:
    """A ratio is SOUR's speed as a multiple of the peer's."""
    count, ours, rows = race["pages"], race["engines"]["SOUR"], []
    for engine, found in race["engines"].items():
        from_text = None if found is ours else found["import"]
        from_html = found["import"] + (from_text is not None) * race["extraction"]
        row = [engine, count / from_html, from_text and count / from_text]
        row += [found["search"], found.get("related"), from_html / ours["import"]]
        ratios = {kind: found[kind][1] / ours[kind][1] for kind in _ASKED if kind in found}
        rows.append([*row, *map(ratios.get, _ASKED)])
    head = ["Pages/s from HTML", "From text", "Search", "Related"]
    yield _table([f"{name}, {count:,}", *head, "Import ×", "Search ×", "Related ×"], rows)
    yield f"With meanings and facets: {count / ours['with meanings and facets']:.0f} pages/s."


def tables(figures: Figures) -> str:
    found = [
        _by_size(
            figures,
            f"{title}, p50 / p95 ms",
            lambda parts, name=name: {
                k: v for k, v in parts.get(name, {}).items() if k != "footprint"
            },
        )
        for name, title in _INTERFACES.items()
    ]
    found.append(_by_size(figures, "Footprint", _footprint))
    found += [text for name, race in figures["peers"].items() for text in _race(name, race)]
    return "\n\n".join(found)


def plot(figures: Figures, path: Path) -> None:
    from matplotlib import pyplot, ticker

    sizes = _sizes(figures)
    with pyplot.rc_context({"svg.fonttype": "none", "svg.hashsalt": "sour"}):
        figure, axes = pyplot.subplots(figsize=(7.5, 4), layout="constrained")
        for label, (part, name) in _PLOTTED.items():
            axes.loglog([*sizes], [one[part][name][1] for one in sizes.values()], "o-", label=label)
        axes.set(xlabel="Pages in the library", ylabel="Milliseconds, p95")
        axes.set_xticks([*sizes], [f"{count:,}" for count in sizes])
        axes.yaxis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
        axes.yaxis.set_major_formatter("{x:g}")
        axes.minorticks_off()
        axes.grid(alpha=0.3)
        figure.legend(loc="outside right upper", frameon=False)
        figure.savefig(path, metadata={"Date": None, "Creator": None})
