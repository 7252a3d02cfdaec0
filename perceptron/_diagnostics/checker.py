"""Check a run against the perceptron algorithm, and verify the cause of a deviation."""

from dataclasses import dataclass

from perceptron._diagnostics.passes import IncompletePass, PassChecker
from perceptron._diagnostics.replay import Deviation, Replay
from perceptron._diagnostics.rules import PERCEPTRON_RULE, VARIANTS, Rule
from perceptron._recording.rate import RateEstimate, RunRates, infer_rates
from perceptron._recording.run_data import RunData


@dataclass(frozen=True)
class Report:
    """What the checker found. `causes` are the replays that reproduce a `deviation`."""

    rates: RunRates
    deviation: Deviation | None
    causes: list[Replay]
    incomplete_pass: IncompletePass | None
    float_tie: Deviation | None
    repeating_pass: int | None

    @property
    def is_correct(self) -> bool:
        """Whether the loop differs from the algorithm by rounding error at most."""
        return self.deviation is None and self.incomplete_pass is None

    @property
    def step_index(self) -> int | None:
        """The index of the most important step that was found, if any."""
        event = self.deviation or self.incomplete_pass or self.float_tie
        return None if event is None else event.step_index


class RuleChecker:
    """Checks a growing run. It keeps checkpoints, so that repeated calls stay linear."""

    def __init__(self, data: RunData) -> None:
        self._data = data
        self._pass_checker = PassChecker(data)
        self._checkpoints: dict[object, Replay] = {}

    def __reduce__(self) -> tuple[type[RuleChecker], tuple[RunData]]:
        return RuleChecker, (self._data,)  # the checkpoints' lambdas cannot be pickled

    def check_run(self) -> Report:
        """Check every step, and then the structure of the passes."""
        rates = infer_rates(self._data)
        replay = self._replay_rule(PERCEPTRON_RULE, rates.list_candidates()[0], rates)
        passes = self._pass_checker
        passes.check_new_passes()
        causes = []
        # No variant skips rows, so none reproduces a run that does.
        if replay.deviation is not None and passes.incomplete_pass is None:
            causes = self._find_causes(rates)
        return Report(
            rates=rates,
            deviation=replay.deviation,
            causes=causes,
            incomplete_pass=passes.incomplete_pass,
            float_tie=replay.float_tie,
            repeating_pass=passes.repeating_pass,
        )

    def _find_causes(self, rates: RunRates) -> list[Replay]:
        """Return a replay of each variant that reproduces every step, at some rate."""
        candidate_rates = rates.list_candidates()
        if self._data.rate is not None:
            del candidate_rates[1:]
        causes = []
        for rule in VARIANTS:
            for rate in candidate_rates:
                replay = self._replay_rule(rule, rate, rates)
                if replay.deviation is None:
                    causes.append(replay)
                    break
        return causes

    def _replay_rule(self, rule: Rule, rate: RateEstimate, rates: RunRates) -> Replay:
        data = self._data
        observed_bias_rate = None if rates.bias_rate is None else rates.bias_rate.value
        # The key has everything that a replay depends on and that later steps can change.
        key = rule, rate, observed_bias_rate, data.reader.has_inexact_values
        checkpoint = self._checkpoints.get(key) or Replay(
            data, rule, rate, observed_bias_rate
        )
        # The checkpoint excludes the last step, which `pass_was_clean` may yet replace.
        checkpoint = checkpoint.continue_replay(data.log.step_count - 1)
        self._checkpoints[key] = checkpoint
        return checkpoint.continue_replay(data.log.step_count)
