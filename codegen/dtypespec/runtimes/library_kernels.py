"""Works out which call each symbol of a shared library serves, from the options or from a file of symbols.

C does not say what types a function takes. So each symbol gets exactly one op and one tuple of dtypes.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Any

from dtypespec.cases import Selection
from dtypespec.cases.sums.batches import is_asked_for
from dtypespec.errors import UsageError, unknown
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics
from dtypespec.request import Folder, Names, load_for, meanings, names, selection
from dtypespec.runtimes.base import Attrs
from dtypespec.runtimes.c_function import Prototype
from dtypespec.runtimes.c_parameters import ParameterReader, given_inputs, operand
from dtypespec.runtimes.library import Kernel
from dtypespec.runtimes.targets import Target
from dtypespec.spec import load_spec
from dtypespec.spec.blocks import FUNCTIONS
from dtypespec.spec.document import listed, read_document
from dtypespec.spec.location import Location
from dtypespec.spec.model import ACCUMULATOR, DEFAULT, OUT, RESULT, ROUNDING, Op
from dtypespec.spec.problems import Problem, SpecError
from dtypespec.spec.schema import schema_problems

_CONVENTIONS = ("args", "over_read", "align", "in_place", "empty", "packed", "status")
_MOST_BYTES = 4096  # of an over-read or an alignment


@dataclass(frozen=True)
class _Entry:
    """What the user said of one symbol."""

    symbol: str
    op: str
    from_: Names
    to: str | None
    attrs: Attrs
    conventions: Mapping[str, str]
    at: Location | None = None  # in a file of symbols

    def flag(self, name: str, default: bool = False) -> bool:
        text = self.conventions.get(name, str(default)).lower()
        if text not in ("true", "false", "1", "0"):
            raise UsageError(f"{name} must be true or false, not {text[:80]!r}")
        return text in ("true", "1")

    def bytes(self, name: str, default: int) -> int:
        text = self.conventions.get(name, str(default))
        if not (text.isdecimal() and len(text) < 10 and int(text) <= _MOST_BYTES):
            raise UsageError(f"{name} must be a number of bytes up to {_MOST_BYTES}, not {text[:80]!r}")
        return int(text)


def with_kernels(
    target: str | Path | Target,
    *,
    spec: Folder = None,
    profile: str | Path | None = None,
    ops: Names = None,
    from_: Names = None,
    to: str | None = None,
    attrs: Attrs | None = None,
) -> Target:
    """The target, ready to start. A shared library gets the kernels that the request selects."""
    target = target if isinstance(target, Target) else Target.find(target)
    if not target.is_library:
        return target
    options = {name: _text(value) for name, value in target.options.items()}
    path, symbol, file = options.pop("path"), options.pop("symbol", None), options.pop("symbols", None)
    for name in options.keys() - _CONVENTIONS:
        raise UsageError(unknown("option", name, ("symbol", "symbols", *_CONVENTIONS)))
    meant = meanings(spec, names(ops), from_, to)
    asked, reference = [each.op for each in meant], str(profile or DEFAULT)
    if file:
        if options:
            raise UsageError(f"give {min(options)} in {file}, not as an option")
        entries = _chosen(_read_entries(Path(file), spec), file, symbol, asked)
    elif not symbol:
        raise UsageError(
            f"say what to call in {path}, with --option symbol=NAME or --option symbols=FILE.yaml"
        )
    elif len(set(asked)) != 1 or not names(from_):
        raise UsageError(
            f"{symbol} is one C function, so name its one op and its dtypes, with --op and --from"
        )
    else:
        entries = [_Entry(symbol, asked[0], from_, to, {**meant[0].attrs, **(attrs or {})}, options)]
    used = list(dict.fromkeys(each.op for each in entries))
    semantics = Semantics(load_for(spec, used, reference, promotes=True), reference)
    kept, found = selection(semantics.spec, (), from_, to, None), []
    for entry in entries:
        with _located(entry.at):
            rules = _rules(entry, semantics)
            if not file or any(_is_kept(rule, kept) for rule in rules):
                found.append((entry, _kernel(entry, rules)))
    if not found:
        raise UsageError(f"{file} has no symbol for these dtypes")
    for (_, first), (entry, second) in combinations(found, 2):
        if _overlap(first, second):
            with _located(entry.at):
                raise UsageError(
                    f"{first.prototype.symbol} and {entry.symbol} serve the same call, and a report "
                    "could not tell them apart; pick one with --option symbol=NAME"
                )
    return replace(target, options={"path": path, "kernels": json.dumps([kernel for _, kernel in found])})


def _text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


@contextmanager
def _located(at: Location | None) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        if at is None or isinstance(error, SpecError):
            raise
        raise SpecError([Problem(at, str(error))]) from None


def _read_entries(path: Path, spec: Folder) -> list[_Entry]:
    document = read_document(path, str(path))
    if problems := schema_problems(document, "symbols"):
        raise SpecError(problems)
    entries, dtype = [], load_spec(spec, ops=(), profiles=()).dtype
    for symbol, nodes in document["symbols"].pairs():
        for node in listed(nodes):
            from_, to = _text(node["from"]), node.get("to")
            for given in (*listed(node["from"]), *([to] if to else [])):
                with _located(given.at):
                    for name in names(str(given)):
                        dtype(name)
            with _located(node["op"].at):
                (meaning,) = meanings(spec, [str(node["op"])], from_, to)
            keys = {**document.get("defaults", {}), **node}
            conventions = {name: _text(keys[name]) for name in _CONVENTIONS if name in keys}
            attrs = meaning.attrs | {str(name): str(value) for name, value in node.get("attrs", {}).items()}
            entries.append(_Entry(str(symbol), meaning.op, from_, to, attrs, conventions, node.at))
    return entries


def _chosen(entries: list[_Entry], file: str, symbol: str | None, ops: list[str]) -> list[_Entry]:
    if symbol and symbol not in (symbols := {each.symbol for each in entries}):
        raise UsageError(f"in {file}, {unknown('symbol', symbol, symbols)}")
    chosen = [
        each for each in entries if (symbol or each.symbol) == each.symbol and each.op in (ops or [each.op])
    ]
    for op in (op for op in ops if all(each.op != op for each in chosen)):
        raise UsageError(f"{file} has no symbol {f'{symbol} ' if symbol else ''}for {op}")
    return chosen


def _is_kept(rule: Rule, kept: Selection) -> bool:
    if rule.op.lists:
        return is_asked_for(rule.op, rule.inputs, kept.inputs) and kept.out in (None, rule.out)
    return kept.keeps(rule.inputs, rule.out, rule.op)


def _rules(entry: _Entry, semantics: Semantics) -> list[Rule]:
    """The one call that an entry means, with a rule for each of its results."""
    if not names(entry.from_):
        raise UsageError(f"name the dtypes that {entry.symbol} takes")
    if entry.op in FUNCTIONS or semantics.spec.op(entry.op).is_variadic:
        raise UsageError(f"{entry.op} has no form as a C function; check it through a .py file")
    op, kept = (
        semantics.spec.op(entry.op),
        selection(semantics.spec, [entry.op], entry.from_, entry.to, entry.attrs),
    )
    if op.lists and not kept.out:  # as in the kernels, a sum has its first input's dtype
        alike = replace(kept, out=kept.inputs[0])
        kept = alike if alike.signatures(op, semantics.signatures(op.name)) else kept
    if op.results:
        kept = replace(kept, out=None, attrs={name: x for name, x in kept.attrs.items() if name != RESULT})
    kept.require_unit(semantics, [op.name])
    calls: dict[object, dict[object, Rule]] = {}
    for rule in (rule for rule in kept.rules(semantics, op.name) if not rule.rejected):
        key = rule.inputs[: len(given_inputs(op))], None if op.results else rule.out
        calls.setdefault(key, {}).setdefault(rule.settings[RESULT] if op.results else OUT, rule)
    if not calls:
        to = f" to {entry.to}" if entry.to else ""
        raise UsageError(
            f"{semantics.name} has no {op.name} from {','.join(names(entry.from_))}{to}"
            + " with these attributes" * bool(entry.attrs)
        )
    if len(calls) > 1:
        raise UsageError(_ambiguity(entry, [next(iter(each.values())) for each in calls.values()]))
    (rules,) = calls.values()
    for name in (name for name in op.results if name not in rules):
        raise UsageError(f"{semantics.name} has no result {name} of {op.name} for these dtypes")
    return [rules[name] for name in op.results or [OUT]]


def _ambiguity(entry: _Entry, rules: list[Rule]) -> str:
    rule = min(rules, key=lambda each: [dtype.unfamiliarity for dtype in (*each.inputs, each.out)])
    if len({each.inputs[: len(given_inputs(rule.op))] for each in rules}) == 1:
        return f"{entry.symbol} has one type of result; name it with {'to' if entry.at else '--to'}"
    example = ",".join(dtype.name for dtype in rule.inputs[: len(given_inputs(rule.op))])
    return (
        f"{entry.symbol} has one type for each of {', '.join(given_inputs(rule.op))}; "
        f"name them all, as in {'from: [' + example + ']' if entry.at else '--from ' + example}"
    )


def _settings(rule: Rule) -> dict[str, Any]:
    """The value in force of each attribute that a kernel must honour."""
    settings = {**rule.settings, ROUNDING: rule.rounding}
    return {name: settings.get(name) for name in rule.op.options if name != ACCUMULATOR}


def _kernel(entry: _Entry, rules: list[Rule]) -> Kernel:
    rule, op = rules[0], rules[0].op
    prototype = _prototype(entry, rules)
    stated = dict(selection(rule.semantics.spec, [op.name], None, None, entry.attrs).attrs)
    which = {RESULT: op.results[0]} if op.results else {}
    defaults = _settings(lower(rule.semantics, op.name, rule.inputs, rule.out, which))
    # The usual parameters end with the attributes, but only `args` says that the function reads them.
    passed = [
        each.name for each in prototype.parameters if each.role == "attribute" and "args" in entry.conventions
    ]
    fixed = {
        name: stated.get(name, x) for name, x in defaults.items() if name in stated or name not in passed
    }
    single = [name for name, each in op.options.items() if each.dtype and each.dtype.bits == 32]
    dtypes = [dtype.name for dtype in rule.inputs], [each.out.name for each in rules]
    is_apart = prototype.takes == "elements" and prototype.over is None and prototype.returns != "result"
    in_place = entry.flag("in_place") and is_apart and not op.results
    return Kernel(
        prototype, op.name, *dtypes, stated, fixed, defaults, single, in_place, entry.flag("empty", True)
    )


def _prototype(entry: _Entry, rules: list[Rule]) -> Prototype:
    rule, op = rules[0], rules[0].op
    inputs = [operand(f"the input {name}", x) for name, x in zip(given_inputs(op), rule.inputs, strict=False)]
    outputs = [
        operand(f"the output {name}".strip(), each.out, _gives_one(op, name))
        for name, each in zip(op.results or [""], rules, strict=True)
    ]
    reader, args = ParameterReader(op, inputs), entry.conventions.get("args")
    parameters = reader.usual() if args is None else reader.read(args)
    if (align := entry.bytes("align", 1)).bit_count() != 1:
        raise UsageError(f"align must be a power of two, not {align}")
    is_matrix = op.lists is not None and op.lists.gives == "matrix"
    prototype = Prototype(
        entry.symbol,
        "matrices" if is_matrix else "list" if op.lists or op.is_reduction else "elements",
        parameters,
        inputs,
        outputs,
        returns="status" if entry.flag("status") else "nothing",
        over_read=entry.bytes("over_read", 0),
        align=align,
        packed=entry.flag("packed"),
    )
    if any(each.role == "output" for each in parameters):
        return prototype
    arrays = [each.place for each in parameters if each.role == "input"]
    if outputs[0].is_one or not arrays:
        if entry.flag("status"):
            raise UsageError(f"{entry.symbol} cannot return both a status and its result; name out in args")
        return prototype._replace(returns="result")
    if is_matrix or not (alike := [at for at in arrays if rule.inputs[at] is rule.out]):
        raise UsageError(f"args must name out, since no input of {entry.symbol} can hold the result")
    return prototype._replace(over=alike[0])


def _gives_one(op: Op, result: str) -> bool:
    return op.lists.gives == "one" if op.lists else op.is_reduction or (bool(result) and op.gives_one(result))


def _overlap(first: Kernel, second: Kernel) -> bool:
    is_same = (first.op, first.inputs, first.outs) == (second.op, second.inputs, second.outs)
    return is_same and all(second.fixed.get(name, value) == value for name, value in first.fixed.items())
