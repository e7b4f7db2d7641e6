"""What can be asked. Each keyword means what the command's flag of that name does."""

import os
from collections.abc import Iterable, Mapping

from ._agent import ValueAgent
from ._native import InputError
from ._request import Request, checked, is_list
from ._results import Figures, Results
from ._rolls import as_log

Agent = str | ValueAgent
File = str | os.PathLike[str]
# A number, or its text: 5000, 1e6, "1M" or "99%".
Amount = int | float | str
Names = str | int | Iterable[str | int]


@checked
def run(
    experiment: File | Mapping[str, object],
    *,
    games: Amount | None = None,
    seed: Amount | None = None,
    precision: Amount | None = None,
    decide: Amount | None = None,
    position: str | None = None,
    confidence: Amount | None = None,
    max_rolls: Amount | None = None,
    gather: Names | None = None,
    moves_games: Amount | None = None,
    baseline: str | None = None,
    focus: str | None = None,
    judge: str | None = None,
    objective: str | None = None,
    fresh: bool = False,
    rolls: Amount | None = None,
    allow_external: bool = False,
    out: File | None = None,
    force: bool = False,
    quiet: bool = False,
) -> Results:
    """Runs an experiment file, or a dict with the same keys. With `out`, writes the folder too."""
    request = Request("run", locals(), "experiment")
    if isinstance(experiment, Mapping):
        request.fields["text"] = "\n".join(request.toml_pairs(experiment))
    else:
        request.fields["file"] = request.word(experiment)
    return Results(request.ask())


@checked
def match(
    a: Agent,
    b: Agent,
    rules: str = "finkel",
    *,
    start: str | None = None,
    games: Amount | None = None,
    seed: Amount | None = None,
    precision: Amount | None = None,
    decide: Amount | None = None,
    position: str | None = None,
    confidence: Amount | None = None,
    max_rolls: Amount | None = None,
    gather: Names | None = None,
    moves_games: Amount | None = None,
    baseline: str | None = None,
    focus: str | None = None,
    judge: str | None = None,
    objective: str | None = None,
    fresh: bool = False,
    out: File | None = None,
    force: bool = False,
    quiet: bool = False,
) -> Results:
    """Plays one matchup: `match("greedy", "random", games=100_000, seed=1)`."""
    request = Request("match", locals(), "a", "b")
    request.fields = {
        "rules": "finkel",
        **request.fields,
        "a": request.word(a),
        "b": request.word(b),
    }
    return Results(request.ask())


@checked
def compare(
    *rules: str | Iterable[str],
    agent: Agent | None = None,
    start: str | None = None,
    games: Amount | None = None,
    seed: Amount | None = None,
    precision: Amount | None = None,
    decide: Amount | None = None,
    position: str | None = None,
    confidence: Amount | None = None,
    max_rolls: Amount | None = None,
    gather: Names | None = None,
    moves_games: Amount | None = None,
    baseline: str | None = None,
    focus: str | None = None,
    judge: str | None = None,
    objective: str | None = None,
    fresh: bool = False,
    out: File | None = None,
    force: bool = False,
    quiet: bool = False,
) -> Results:
    """A scorecard of rule sets, of which the first is the baseline: `compare("finkel", "playur")`."""
    request = Request("compare", locals(), "rules")
    request.fields["rules"] = request.words(rules)
    return Results(request.ask())


@checked
def tune(
    agent: str,
    against: Agent = "learned",
    rules: str = "finkel",
    *,
    length: Amount | None = None,
    effort: Amount | None = None,
    games: Amount | None = None,
    seed: Amount | None = None,
    objective: str | None = None,
    fresh: bool = False,
    out: File | None = None,
    force: bool = False,
    quiet: bool = False,
) -> Figures:
    """Finds the best list of `priority`, or weights of `weighted`. `.agent` is the spec found."""
    return Figures(Request("tune", locals()).ask())


@checked
def exact(
    a: str,
    b: str,
    rules: str = "finkel",
    *,
    position: str | None = None,
    out: File | None = None,
    force: bool = False,
    quiet: bool = False,
) -> Figures:
    """The exact win chance and game length of two agents, with `a` starting."""
    if isinstance(a, ValueAgent) or isinstance(b, ValueAgent):
        raise InputError(
            "`exact` takes built-in agents only\nhelp: score a ValueAgent with `match`"
        )
    request = Request("exact", locals())
    request.fields.setdefault("rules", "finkel")
    return Figures(request.ask())


@checked
def dice(
    log: File | Iterable[object] | None = None,
    dice: str = "four-binary",
    *,
    against: str | None = None,
    rolls: Amount | None = None,
    seed: Amount | None = None,
    confidence: Amount | None = None,
    column: Names | None = None,
    by: str | int | None = None,
    count: Names | None = None,
    where: Names | None = None,
    sheet: Names | None = None,
    sides: Names | None = None,
    header: bool | str | None = None,
    layout: str | None = None,
    skip_invalid: bool = False,
    skip_invalid_cells: bool = False,
    out: File | None = None,
    force: bool = False,
    quiet: bool = False,
) -> Results:
    """Tests rolls against `dice`: those in a file, list, array or DataFrame, or else simulated ones."""
    request = Request("dice", {**locals(), "log": "rolls" if is_list(log) else log})
    request.fields.setdefault("dice", "four-binary")
    if is_list(log):
        request.fields["text"], reading = as_log(log)
        request.fields = {key: str(value) for key, value in reading.items()} | request.fields
    return Results(request.ask())


@checked
def review(
    *files: File | Iterable[File],
    rules: str | None = None,
    judge: str | None = None,
    objective: str | None = None,
    out: File | None = None,
    force: bool = False,
    quiet: bool = False,
) -> Figures:
    """Reviews recorded games: each player's luck, and what their mistakes lost."""
    request = Request("review", locals(), "files")
    request.fields["files"] = request.words(files)
    return Figures(request.ask())


@checked
def analyse(
    rules: str,
    position: str | Iterable[str] | None = None,
    *,
    file: File | None = None,
    roll: int | None = None,
    openings: int | None = None,
    judge: str | None = None,
    objective: str | None = None,
    out: File | None = None,
    force: bool = False,
    quiet: bool = False,
) -> Figures:
    """Values a position and its moves, or those of a list or a file: `analyse("finkel", "13/14")`."""
    request = Request("analyse", {**locals(), "position": None if is_list(position) else position})
    if is_list(position):
        if file is not None:
            raise InputError("`file` cannot go with a list of positions\nhelp: give one of them")
        positions = request.words([position])
        for index, one in enumerate(positions):
            if one.count("/") != 1 or "\n" in one.strip() or "#" in one:
                raise InputError(f"item {index} is not a position\nhelp: write each as 0,0,8/5,13")
        # Without commas, no position's first piece can be taken for the number of its row.
        text = "\n".join(one.strip().replace(",", "+") for one in positions)
        request.fields |= {"file": "the list of positions", "text": text}
    return Figures(request.ask())


@checked
def train(
    rules: str = "finkel",
    *,
    hidden: Amount | None = None,
    training: Amount | None = None,
    objective: str | None = None,
    out: File | None = None,
    force: bool = False,
    quiet: bool = False,
) -> Figures:
    """Trains the net of `learned`, into the file `out` if given. `.agent` is the spec that plays it."""
    request = Request("train", locals())
    request.fields.setdefault("rules", "finkel")
    return Figures(request.ask())


@checked
def replay(
    folder: File,
    *,
    matchup: int = 1,
    game: int = 1,
    allow_external: bool = False,
    quiet: bool = False,
) -> Figures:
    """Plays one game of a stored run again. `.events` has its rolls, and `.record` its text."""
    return Figures(Request("replay", locals()).ask())
