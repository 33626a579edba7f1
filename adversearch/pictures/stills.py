"""The scene of anything that can be drawn, and how it shows as a cell's output."""

from functools import singledispatch

from adversearch.base import limits
from adversearch.game import Appearance, Board, Game, InputError, brief, starting_state
from adversearch.games.graph import GameGraph
from adversearch.games.grid import GridGame, GridState
from adversearch.games.pig import Pig
from adversearch.games.pirates import Pirates
from adversearch.games.tree import Tree
from adversearch.learning.grades import Impression, ReportCard
from adversearch.matches.arena import Results
from adversearch.pictures.boards import board_scene
from adversearch.pictures.card import card_scene, opinion_scene
from adversearch.pictures.counted import counted_scene
from adversearch.pictures.matrix import scenes
from adversearch.pictures.mcts.bars import estimate_scene
from adversearch.pictures.pirates import pirates_scene
from adversearch.pictures.regrets import learned_scene
from adversearch.pictures.results import arena_scene
from adversearch.pictures.scene import Picture, Scene
from adversearch.pictures.surfaces import pig_scene
from adversearch.pictures.svg import image
from adversearch.pictures.trees import TreePicture
from adversearch.plans.regrets import Learned
from adversearch.playouts import Estimate
from adversearch.solvers.ucb1 import Selection
from adversearch.steps.foresight import can_loop
from adversearch.steps.trace import Trace
from adversearch.wrappers import NoRepeats


@singledispatch
def scene_of(thing: object) -> Scene:
    """The picture of a thing, found by its type. A subclass is drawn as its base class is."""
    if hasattr(thing, "in_edges"):  # a DiGraph; a board or a table need not wait for networkx
        return scene_of(Tree(thing))
    raise InputError(
        f"{brief(thing)} cannot be drawn. Give an adv.Tree, a networkx DiGraph, a game, a board, "
        "or what adv.trace returns."
    )


@scene_of.register
def _tree(game: Game) -> Scene:
    start = starting_state(game, None)
    if can_loop(game, start):
        game = NoRepeats(game)
        start = game.initial
    picture = TreePicture(GameGraph(game, start, limits.DRAWN_NODES, "drawn"))
    return picture.scene().caption(picture.hints())


@scene_of.register
def _run(run: Trace) -> Scene:
    story = run.story
    picture = TreePicture(story.graph, story.standing.items())
    scene = picture.scene(story.standing).caption(picture.hints())
    scene.description += " " + story.steps[-1].say
    return scene


scene_of.register(Picture, lambda picture: picture.scene)
scene_of.register(GridGame, lambda game: scene_of(game.appearance(game.initial)))
scene_of.register(Appearance, lambda look: board_scene(look.board))
scene_of.register(Board, board_scene)
scene_of.register(GridState, lambda state: board_scene(state.rows()))
scene_of.register(Pig, pig_scene)
scene_of.register(Pirates, pirates_scene)
scene_of.register(Estimate, estimate_scene)
scene_of.register(Learned, learned_scene)
scene_of.register(Impression, opinion_scene)
scene_of.register(Results, arena_scene)
scene_of.register(ReportCard, card_scene)
scene_of.register(Selection, counted_scene)
for _kind, _painter in scenes.PAINTERS.items():
    scene_of.register(_kind, _painter)


def bundle_of(thing: object) -> dict[str, str]:
    try:
        return {"text/plain": repr(thing), "text/html": image(scene_of(thing))}
    except limits.LimitError as error:
        return {"text/plain": f"{thing!r}\nNot drawn. {error}"}
