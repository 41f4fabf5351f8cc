"""The three budgets that limit model requests, checked in one place before each request."""

from collections.abc import Iterable
from dataclasses import replace

from netops_agent_core.cut_prompt import was_cut
from netops_text.plain import compact_json
from netops_types import CanonicalUsage, IterationBudget, TerminatedBy
from netops_types.messages import AssistantMessage, Message, ModelReply, ModelRequest
from netops_types.ports import Tariff
from netops_types.tools import ToolDeclaration

# JSON full of addresses costs more tokens than prose. Guessing high keeps the caps safe.
BYTES_PER_TOKEN = 2.5
# A request with less room than this would only be cut off.
_MIN_OUTPUT_TOKENS = 1024


class Meter:
    def __init__(self, budget: IterationBudget, tariff: Tariff) -> None:
        self.iterations = 0
        self.usage = CanonicalUsage()
        self._budget = budget
        self._tariff = tariff
        self._dollars = 0.0
        # The last request and its reply, as the provider counted them.
        self._counted_tokens = 0
        self._counted_messages = 0
        self._first_input_tokens: int | None = None

    @property
    def cost_usd(self) -> float:
        return round(self._dollars, 8)

    @property
    def iterations_left(self) -> int:
        return self._budget.max_iterations - self.iterations

    def admit(self, request: ModelRequest) -> ModelRequest | TerminatedBy:
        """The request, with no more room for output than the dollars left can buy; or why it is not sent."""
        if self.iterations_left <= 0:
            return TerminatedBy.BUDGET_EXHAUSTED
        input_tokens = self.estimate_input(request)
        if self.usage.total_input_tokens + input_tokens > self._budget.max_input_tokens:
            return TerminatedBy.MAX_INPUT_TOKENS_EXCEEDED
        room = self._tariff.affordable_output_tokens(input_tokens, self._budget.max_cost_usd - self._dollars)
        if room < min(_MIN_OUTPUT_TOKENS, request.max_output_tokens):
            return TerminatedBy.CAP_EXCEEDED
        return replace(request, max_output_tokens=int(min(room, request.max_output_tokens)))

    def shows_a_cut(self, request: ModelRequest, reply: ModelReply) -> bool:
        """Whether the server counted too few tokens to have read the whole request. Ask before `charge`."""
        if not (reply.server_may_cut and reply.usage):
            return False
        counted, estimate = reply.usage.total_input_tokens, self.estimate_input(request)
        return was_cut(request, counted, self._first_input_tokens, estimate=estimate)

    def charge(self, request: ModelRequest, reply: ModelReply) -> tuple[CanonicalUsage, float]:
        # A server that reports no usage is not free.
        usage = reply.usage or CanonicalUsage(
            input_tokens=self.estimate_input(request), output_tokens=_tokens(_size(reply.message))
        )
        cost = self._tariff.cost_usd(usage)
        self.iterations += 1
        self.usage += usage
        self._dollars += cost
        if reply.usage and len(request.messages) == 1:
            self._first_input_tokens = usage.total_input_tokens
        self._counted_tokens = usage.total_input_tokens + usage.output_tokens
        self._counted_messages = len(request.messages) + (reply.stop_reason != "discard")
        return usage, cost

    def begin_anew(self) -> None:
        self._counted_tokens = self._counted_messages = 0
        self._first_input_tokens = None

    def estimate_input(self, request: ModelRequest) -> int:
        size = sum(_size(message) for message in request.messages[self._counted_messages :])
        if not self._counted_messages:
            size += len(request.system.encode()) + size_of_tools(request.tools)
        return self._counted_tokens + _tokens(size)


def size_of_tools(tools: Iterable[ToolDeclaration]) -> int:
    return len(compact_json([(tool.name, tool.description, tool.input_schema) for tool in tools]).encode())


def _size(message: Message) -> int:
    if isinstance(message, AssistantMessage):
        return len(message.model_dump_json(exclude={"provider_blocks"}).encode())
    return len(message.text.encode()) + sum(len(answer.text.encode()) for answer in message.answers)


def _tokens(size: int) -> int:
    return int(size / BYTES_PER_TOKEN) + 1
