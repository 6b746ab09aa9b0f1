"""JUnit XML, for the reports of `check` and `sweep`."""

from collections.abc import Iterable
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from dtypespec.commands.check.findings import Breach, mildness


class TestCase(NamedTuple):
    op: str
    name: str
    outcome: Literal["passed", "failure", "skipped"] = "passed"
    message: str = ""
    kind: str = ""
    text: str = ""


def outcome_of(breach: Breach, fail_on: Breach) -> Literal["failure", "skipped"]:
    return "skipped" if mildness(breach) > mildness(fail_on) else "failure"


def class_name(target: str, op: str) -> str:
    """JUnit's readers take all before the last dot for a package."""
    return _legal(f"{target}.{op}")


def as_xml(target: str, profile: str, entries: Iterable[TestCase], seconds: float) -> str:
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", name=_legal(f"{target} against {profile}"))
    for entry in entries:
        names = {"classname": class_name(target, entry.op), "name": _legal(entry.name)}
        test = ElementTree.SubElement(suite, "testcase", names)
        if entry.outcome != "passed":
            typed = {"type": entry.kind} if entry.kind else {}
            outcome = ElementTree.SubElement(test, entry.outcome, typed, message=_legal(entry.message))
            outcome.text = _legal(entry.text) or None
    for name, path in {"tests": "testcase", "failures": "*/failure", "skipped": "*/skipped"}.items():
        suite.set(name, str(len(suite.findall(path))))
    suite.attrib |= {"errors": "0", "time": f"{seconds:.3f}"}
    ElementTree.indent(root)
    return ElementTree.tostring(root, "unicode", xml_declaration=True) + "\n"


def _legal(value: str) -> str:
    """XML has no way to write most control characters."""
    return "".join(each if each.isprintable() or each == "\n" else " " for each in value)
