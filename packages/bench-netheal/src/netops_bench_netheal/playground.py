"""The playground's page and its API. Each tab plays an episode of its own."""

import asyncio
from collections import OrderedDict
from importlib.resources import files
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field
from starlette.responses import Response

from netops_bench_netheal.game import Game, Options, State
from netops_bench_netheal.serving import new_app
from netops_bench_netheal.snapshots import EpisodeSnapshot

MAX_EPISODES = 200
_FILES = {
    "/": ("page.html", "text/html"),
    "/page.js": ("page.js", "text/javascript"),
    "/map.js": ("map.js", "text/javascript"),
    "/page.css": ("page.css", "text/css"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
Name = Annotated[str, Query(max_length=64, description="Any name. Callers that give none share one episode.")]


class Reset(Options):
    seed: int | None = Field(default=None, ge=0)


class ChosenAction(BaseModel):
    action_id: int
    step_count: int | None = None
    """As the caller last saw it. If the episode has moved on, the step is refused."""


class ActionsTaken(BaseModel):
    actions: list[int] = Field(default=[], max_length=200)


class Exported(EpisodeSnapshot):
    version: Literal["1.0.0", "2.0.0"] = "1.0.0"
    metadata: Options = Options()
    episode_state: ActionsTaken = ActionsTaken()


class Import(BaseModel):
    scenario_data: Exported


class _Episodes:
    """By name. The one that has lain longest unplayed makes room for a new one."""

    def __init__(self) -> None:
        self._games = OrderedDict[str, Game]()

    def keep(self, name: str, game: Game) -> Game:
        self._games[name] = game
        self._games.move_to_end(name)
        if len(self._games) > MAX_EPISODES:
            self._games.popitem(last=False)
        return game

    def get(self, name: str) -> Game:
        if name in self._games:
            return self.keep(name, self._games[name])
        if name:
            raise HTTPException(400, "The server no longer has this episode. Begin a new one.")
        raise HTTPException(400, "There is no episode. Begin one with /api/env/reset.")


async def _new_game(options: Options, /, **reset: Any) -> Game:
    try:
        return await asyncio.to_thread(Game, options, **reset)  # a model may write the hint
    except ValueError as error:
        raise HTTPException(422, str(error)) from None


def _take_step(game: Game, action_id: int) -> None:
    if game.env.is_done:
        raise HTTPException(400, "The episode has ended. Begin another.")
    game.step(action_id)


def create_playground() -> FastAPI:
    app, episodes = new_app("NetHeal"), _Episodes()

    def serve(path: str, name: str, type: str) -> None:
        content = files(__package__).joinpath("web", name).read_bytes()
        app.get(path, include_in_schema=False)(lambda: Response(content, media_type=type, headers=_HEADERS))

    for path, (name, type) in _FILES.items():
        serve(path, name, type)

    @app.get("/api/health")
    async def health() -> State:
        return {"status": "ok"}

    @app.post("/api/env/reset")
    async def reset(asked: Reset, episode: Name = "") -> State:
        return episodes.keep(episode, await _new_game(asked, seed=asked.seed)).state()

    @app.get("/api/env/state")
    async def state(episode: Name = "") -> State:
        return episodes.get(episode).state()

    @app.get("/api/env/actions")
    async def actions(episode: Name = "") -> State:
        return episodes.get(episode).choices()

    @app.post("/api/env/step")
    async def step(asked: ChosenAction, episode: Name = "") -> State:
        game = episodes.get(episode)
        if asked.step_count not in (None, game.env.step_count):
            raise HTTPException(
                409, f"The episode had moved on to step {game.env.step_count}, so no step was spent."
            )
        _take_step(game, asked.action_id)
        return game.state()

    @app.get("/api/env/solution")
    async def solution(episode: Name = "") -> State:
        """The actions with which the playbook policy would go on from the present step."""
        # On 50 devices it thinks for seconds, and other tabs must not wait.
        return {"actions": await asyncio.to_thread(asyncio.run, episodes.get(episode).solution())}

    @app.get("/api/env/export")
    async def export(episode: Name = "") -> State:
        game = episodes.get(episode)
        if game.env.strict and not game.env.is_done:
            raise HTTPException(409, "An export holds the fault, so a strict episode must end first.")
        saved = {"metadata": game.options.model_dump(), "episode_state": {"actions": game.actions}}
        return game.env.snapshot() | saved | {"version": "1.0.0", "observation": game.state()["observation"]}

    @app.post("/api/env/import")
    async def load(asked: Import, episode: Name = "") -> State:
        saved = asked.scenario_data
        game = await _new_game(saved.metadata, options={"snapshot": saved})
        for id in saved.episode_state.actions:
            _take_step(game, id)
        return episodes.keep(episode, game).state()

    return app
