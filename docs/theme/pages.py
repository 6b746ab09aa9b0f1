"""MkDocs hooks. The site mirrors the repository, so a relative link means the same here as on GitHub."""

import posixpath
import re
import textwrap
from itertools import count
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parents[2]
REFERENCE = "generated/docs"
_LINK = re.compile(r"(?<!!)\[([^\]]+)\]\(([^):#\s]+)(?:#[^)]*)?\)")
_MOST_TABS = 20  # that the theme can show in one set
_OTHER_NAMES = re.compile(r"^In (?:ONNX|torch) it is .*", re.MULTILINE)
_RESULTS = re.compile(r"^### On (.*)\n((?:\n|[|].*\n|No .*\n)*)", re.MULTILINE)


def on_files(files: Files, config: MkDocsConfig) -> Files:
    reference = ROOT / config.extra["generated"] / "docs"
    if not (reference / "index.md").is_file():
        raise PluginError(f"{reference} holds no pages; run `dtypespec generate` first")
    sources = {"README.md": ROOT / "README.md"}
    sources |= {
        f"docs/{file.src_uri}": Path(config.docs_dir, file.src_uri) for file in files if _ours(file, config)
    }
    sources |= {
        f"{REFERENCE}/{path.relative_to(reference).as_posix()}": path
        for path in sorted(reference.rglob("*"), key=_natural_order)
        if path.is_file()
    }
    pages = [uri for uri in sources if uri.endswith(".md")]
    config.nav = [*config.nav, {"Reference": _reference_navigation(pages)}]
    gathered = (
        File.generated(config, uri, abs_src_path=str(path))
        for uri, path in sources.items()
        if not uri.endswith((".py", ".pyc"))
    )
    return Files([*(file for file in files if not _ours(file, config)), *gathered])


def on_page_markdown(markdown: str, page: Page, files: Files, **_: object) -> str:
    """A link to a source file, which the site lacks, becomes its text. A broken link stays, and fails."""

    def keep_or_drop(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page.file.src_uri), link[2]))
        return link[1] if target not in files.src_uris and (ROOT / target).exists() else link[0]

    if page.file.src_uri.startswith(f"{REFERENCE}/ops/"):
        page.meta["tags"] = _names_of_op(page, markdown)
        page.meta["search"] = {"boost": 6 / len(page.file.name)}  # of two that match, the plainer op leads
        markdown = _with_tabs(markdown)
    return _LINK.sub(keep_or_drop, markdown)


def _names_of_op(page: Page, markdown: str) -> list[str]:
    """The search ranks a page's tags above all else."""
    others = _OTHER_NAMES.search(markdown)
    names = [page.file.name, *(re.findall(r"`([^`]+)`", others[0]) if others else ())]
    return list({name.lower(): name for name in names}.values())  # a repeat would outrank an exact match


def _with_tabs(markdown: str) -> str:
    """On GitHub the results of the dtypes follow each other. Here they share the top of the page."""
    places = count()

    def as_tab(section: re.Match[str]) -> str:
        start = "===" if next(places) % _MOST_TABS else "===!"
        return f'{start} "{section[1].replace("`", "")}"\n{textwrap.indent(section[2], "    ")}'

    return _RESULTS.sub(as_tab, markdown)


def _natural_order(path: Path) -> str:
    """int8 comes before int16."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(4), path.as_posix())


def _ours(file: File, config: MkDocsConfig) -> bool:
    """The other files are the theme's."""
    return file.src_dir == config.docs_dir


def _reference_navigation(pages: list[str]) -> list[dict[str, object]]:
    """A page is listed by its file's name, and a folder as a section."""
    entries: list[dict[str, object]] = [{"Overview": f"{REFERENCE}/index.md"}]
    sections: dict[str, list[dict[str, str]]] = {}
    for uri in pages:
        path = Path(uri)
        if path.parent.parent == Path(REFERENCE):
            sections.setdefault(path.parent.name.capitalize(), []).append({path.stem: uri})
        elif path.parent == Path(REFERENCE) and path.stem != "index":
            entries.append({path.stem.replace("-", " ").capitalize(): uri})
    entries += [{title: listed} for title, listed in sections.items()]
    return entries
