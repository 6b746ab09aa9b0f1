"""ExecuTorch's XNNPACK delegate. A call runs only if the delegate takes all of it."""

import operator
from collections.abc import Sequence
from typing import Any

from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.exir import EdgeCompileConfig, to_edge_transform_and_lower
from executorch.exir.delegate import executorch_call_delegate

from dtypespec.runtimes.base import Job, Output, Rejected, Result, Unsupported
from dtypespec.runtimes.executorch_ import ExecuTorch, export, start
from dtypespec.runtimes.torch_ import get


def left_out(node: Any, past_delegates: bool) -> set[str]:
    """The ops on the way to a result that the delegate does not run."""
    if node.target is executorch_call_delegate and not past_delegates:
        return set()
    is_op = node.op == "call_function" and node.target not in (executorch_call_delegate, operator.getitem)
    own = {node.target.__name__} if is_op else set()
    return own.union(*(left_out(each, past_delegates) for each in node.all_input_nodes))


def load(kernel: Any, examples: Any) -> Any:
    edge = to_edge_transform_and_lower(
        export(kernel, examples),
        partitioner=[XnnpackPartitioner()],
        compile_config=EdgeCompileConfig(_check_ir_validity=False),
    )
    results = edge.exported_program().graph.output_node().args[0]
    if any(y.op == "placeholder" or left_out(y, True) for y in results):
        # One delegate may serve several results, so what comes before it may belong to any of them.
        nothing, is_alone = {"a call that does nothing"}, len(results) == 1
        raise NotImplementedError(
            *(nothing if y.op == "placeholder" else left_out(y, is_alone) for y in results)
        )
    return start(edge, examples)


class Xnnpack(ExecuTorch):
    name = "executorch-xnnpack"
    batch = 48
    imports = (
        "import operator",
        "import torch",
        "from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner",
        "from executorch.exir import EdgeCompileConfig, to_edge_transform_and_lower",
        "from executorch.exir.delegate import executorch_call_delegate",
        "from executorch.runtime import Runtime",
    )
    load = staticmethod(load)
    helpers = (get, export, start, left_out)

    def __init__(self) -> None:
        super().__init__()
        self._left_out: dict[object, set[str]] = {}

    def admit(self, job: Job) -> None:
        if ops := self._left_out.get(_key(job)):
            raise Unsupported(f"XNNPACK does not take {', '.join(sorted(ops))}")
        super().admit(job)

    def run_together(self, jobs: Sequence[Job]) -> list[Output]:
        try:
            return super().run_together(jobs)
        except Rejected as error:
            cause = error.__cause__
            if isinstance(cause, NotImplementedError) and all(isinstance(ops, set) for ops in cause.args):
                self._left_out.update(zip(map(_key, jobs), cause.args, strict=False))
                for job in jobs:
                    self.admit(job)
            raise

    def _halving(self, jobs: Sequence[Job]) -> list[Result]:
        """One failed model shows most jobs that the delegate leaves, and those are not exported again."""
        if any(self._left_out.get(_key(job)) for job in jobs):
            return self.run_many(jobs)
        return super()._halving(jobs)


def _key(job: Job) -> object:
    shapes = tuple(array.shape[1:] for array in job.arrays)
    return tuple(step.key for step in job.steps), job.dtypes, job.form, shapes
