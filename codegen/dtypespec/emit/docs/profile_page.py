"""The page of one profile: only where it differs from its parent."""

from collections.abc import Collection, Iterator

from dtypespec.emit.docs import wording
from dtypespec.emit.docs.catalogue import Catalogue
from dtypespec.emit.docs.changes import flushes
from dtypespec.emit.docs.heat_map import has_heat_map
from dtypespec.emit.docs.markup import page_link, series, table, text
from dtypespec.emit.docs.promotion import promotion_section
from dtypespec.emit.output import render
from dtypespec.spec.model import Profile


def profile_page(catalogue: Catalogue, profile: Profile) -> str:
    spec, parent = catalogue.spec, profile.parent
    taken = catalogue.taken[profile.name]
    inherited = catalogue.taken[parent.name] if parent else taken
    changes = catalogue.changes[profile.name]
    return render(
        "docs/profile.md.j2",
        name=text(profile.name),
        about=text(profile.about),
        facts=table(["Property", "Value"], _facts(catalogue, profile)),
        parent=parent and page_link("profiles", parent.name),
        flushes=flushes(spec, profile.flush),
        conversion=has_heat_map(catalogue, profile) and page_link("ops", spec.conversion),
        picture=f"../pictures/profiles/{profile.name}.svg",
        promotion=promotion_section(spec, profile, set().union(*taken.values())),
        changes=[(page_link("ops", op), said) for op, said in changes.items() if said],
        ops=_ops(taken, inherited),
    )


def _ops(taken: Collection[str], inherited: Collection[str]) -> str:
    """The ops that it has or those that it leaves out, whichever are fewer."""
    lacking = [op for op in inherited if op not in taken]
    if len(lacking) > len(taken):
        return f"It has only {series(page_link('ops', op) for op in taken)}." if taken else "It has no op."
    return f"It leaves out {series(page_link('ops', op) for op in lacking)}." if lacking else ""


def extends(profile: Profile, root: str = "../") -> str:
    if profile.parent is None:
        return ""
    link = page_link("profiles", profile.parent.name, root=root)
    pinned = profile.versions and profile.parent.versions not in (None, profile.versions)
    return f"{link}, {wording.versions(profile.versions)}" if profile.versions and pinned else link


def _facts(catalogue: Catalogue, profile: Profile) -> Iterator[tuple[str, str]]:
    if profile.parent:
        yield "Kind", profile.kind
        yield "Extends", extends(profile)
    if profile.describes:
        yield "Describes", text(profile.describes)
    if profile.versions and len(profile.versions) > 1:
        first, last = profile.versions[0], profile.versions[-1]
        yield (
            "Versions",
            f"{first} to {last}. Name one as in `{profile.name}@{first}`; a bare name is {last}.",
        )
    taken = catalogue.taken[profile.name]
    used = set().union(*taken.values())
    yield "Ops", str(len(taken))
    yield (
        "Dtypes",
        ", ".join(page_link("dtypes", d.name) for d in catalogue.spec.dtypes.values() if d in used),
    )
