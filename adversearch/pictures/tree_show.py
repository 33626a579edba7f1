"""The show of a search through a tree."""

from collections.abc import Iterable

from adversearch.base.collector import collector_paused
from adversearch.base.exact import write_number
from adversearch.games.graph import Vertex
from adversearch.games.tree import Tree
from adversearch.pictures.scene import Mark, Scene
from adversearch.pictures.show import Frame, Show
from adversearch.pictures.styles import SMALL, text_width
from adversearch.pictures.svg import live_svg, plain
from adversearch.pictures.trees import TreePicture
from adversearch.steps.story import Shown, Story
from adversearch.wrappers import innermost


@collector_paused()
def tree_show(story: Story) -> tuple[Show, dict[str, Vertex]]:
    """The show, and the node behind each target's key."""
    shown = [change for step in story.steps for change in step.changes.items()]
    verdicts = [step.verdict for step in story.steps if step.verdict]
    notes = [f"round {number}: {verdict}" for number, verdict in enumerate(verdicts, 1)]
    margin = max((text_width(note, SMALL) for note in notes), default=0)
    picture = TreePicture(story.graph, shown, margin)
    guessed = next(iter(story.tallies.values())).estimated
    scene = picture.scene()
    scene.marks["horizon"] = picture.horizon(None)
    placed = _round_notes(picture, story, notes)
    for number, note in enumerate(placed):
        scene.marks[f"round{number}"] = note._replace(text="")
        scene.height = max(scene.height, note.points[0][1] + 9)
    rounds = enumerate(placed)
    show = Show(
        scene, story.listing, _legend([standing for _, standing in shown], guessed, story.explains)
    )
    show.legend += "".join(f"<b>{plain(hint)}</b>" for hint in picture.hints())
    show.landmarks.append(f"{picture.ids[story.graph.root]}s")
    standing: dict[Vertex, Shown] = {}
    lit: list[Vertex] = []  # the nodes whose edges lead up to a cut's reason
    for step in story.steps:
        here = story.graph.at[step.path]
        standing |= step.changes
        marks = picture.pointers(None if step.kind == "end" else here, step.reason)
        for vertex in (*lit, *step.changes):
            marks |= picture.edge_marks(vertex, standing[vertex])
        for vertex in step.changes:
            marks |= picture.node_marks(vertex, standing[vertex])
        lengths = range(len(step.reason.path), len(step.path)) if step.reason else ()
        lit = [story.graph.at[step.path[: length + 1]] for length in lengths]
        for vertex in lit:
            marks |= picture.edge_marks(vertex, standing[vertex], "edge-reason")
        if step.horizon is not None:
            marks["horizon"] = picture.horizon(min(step.horizon, picture.depth))
        if step.verdict:
            number, note = next(rounds)
            marks[f"round{number}"] = note
        if step.kind != "line":
            for vertex in (here, *step.changes):
                show.jumps.setdefault(picture.ids[vertex], len(show.frames))
        variables = tuple((name, text, name in step.fresh) for name, text in step.variables.items())
        heading = f"{step.function} at {story.narrator.call(here)}" if step.function else ""
        show.add(Frame(step.kind, step.say, marks, picture.ids[here], step.row, heading, variables))
    for vertex, key in picture.ids.items():
        value = vertex.value
        if isinstance(innermost(story.graph.game), Tree) and value is not None:
            parts = value if isinstance(value, tuple) else (value,)
            show.editable[key] = ", ".join(map(write_number, parts))
    return show, {key: vertex for vertex, key in picture.ids.items()}


def _round_notes(picture: TreePicture, story: Story, notes: list[str]) -> list[Mark]:
    """Each round's note, under its horizon. Rounds that end on one level have a line each."""
    marks, depths, depth = list[Mark](), list[int](), 0
    for step in story.steps:
        depth = depth if step.horizon is None else min(step.horizon, picture.depth)
        if step.verdict:
            mark = picture.verdict(depth, notes[len(marks)])
            ((x, y),) = mark.points
            marks.append(mark._replace(points=((x, y + 16 * depths.count(depth)),)))
            depths.append(depth)
    return marks


def _legend(standings: list[Shown], guessed: bool, chooses: bool) -> str:
    """Only what this run shows."""
    box, line = ((2.0, 2.0), (24.0, 18.0)), ((1.0, 10.0), (25.0, 10.0))
    middle = ((13.0, 10.0),)
    keys = {
        "not visited": [Mark("box", box, "leaf-unseen")],
        "returned" if not chooses else "value" if guessed else "exact value": [
            Mark("box", box, "pill-exact"),
            Mark("text", middle, "text-exact", "="),
        ],
    }
    if any(standing.value and not standing.exact for standing in standings):
        bounds = any(standing.value.startswith(("≤", "≥")) for standing in standings)
        sign = Mark("text", middle, "text", "≤" if bounds else "…")
        keys["only a bound" if bounds else "so far"] = [Mark("box", box, "pill-bound"), sign]
    if any(standing.status == "pruned" for standing in standings):
        keys["pruned"] = [Mark("box", box, "leaf-pruned")]
    if any(standing.status == "remembered" for standing in standings):
        keys["remembered"] = [Mark("box", box, "leaf-remembered")]
    if chooses:
        keys["best move"] = [Mark("line", line, "edge-chosen")]
        keys["best play"] = [Mark("line", line, "edge-solution")]
    return legend(keys.items())


def legend(keys: Iterable[tuple[str, list[Mark]]]) -> str:
    """Each key is its meaning, and marks within 26 by 20."""
    return "".join(
        f"<span>{live_svg(Scene(26, 20, '', {f'key{i}': m for i, m in enumerate(marks)}))}"
        f"{plain(meaning)}</span>"
        for meaning, marks in keys
    )
