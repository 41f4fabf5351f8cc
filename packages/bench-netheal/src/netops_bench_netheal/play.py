"""Playing episodes in this process."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from netops_bench_netheal.environment import NetworkTroubleshootingEnv
from netops_bench_netheal.metrics import CompetitionEvaluator, MetricsCollectorWrapper
from netops_bench_netheal.policies import Policy
from netops_bench_netheal.table import GameTable, Reply, data_of
from netops_text.plain import compact_json, one_line
from netops_types.errors import ModelError


async def play(
    env: NetworkTroubleshootingEnv,
    policy: Policy,
    resets: Iterable[Mapping[str, Any]],
    tell: Callable[[str], None] | None = None,
) -> tuple[CompetitionEvaluator, list[str]]:
    """`resets` are the arguments of each episode's reset. Gives the scores, and the model's failures."""
    scored, failures = MetricsCollectorWrapper(env), []
    table = GameTable(scored)

    async def call(tool: str, arguments: Mapping[str, Any]) -> Reply:
        reply = table.call(tool, arguments)
        if tell:
            found = reply.get("error") or (reply["reward"] if reply["terminated"] else data_of(reply))
            asked = " ".join([tool, *map(str, arguments.values())])
            tell(f"  {env.step_count}. {asked}: {one_line(compact_json(found), 300)}")
        return reply

    for index, arguments in enumerate(resets):
        scored.reset(**arguments)
        if tell:
            tell(f"Episode {index}, seed {env.episode_seed}, {len(env.names)} devices: {env.user_hint}")
        try:
            await policy(table.briefing() | {"episode_index": index}, call)
        except ModelError as error:
            failures.append(f"episode {index}: {error}")
        scored.finish()
        if tell and scored.last_episode_metrics:
            verdict = "Right" if scored.last_episode_metrics.diagnosis_success else "Wrong"
            tell(f"  {verdict}: it was {env.fault.type} at {env.fault.location}.")
    return scored.evaluator, failures
