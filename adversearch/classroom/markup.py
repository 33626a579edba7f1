"""A notebook that has run, as the sections of a page that needs no other file."""

import base64
import mimetypes
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PreformattedString
from mistune import HTMLRenderer, create_markdown

from adversearch.base.disk import on_disk
from adversearch.classroom.ideas import slide_type
from adversearch.classroom.slides import deck
from adversearch.classroom.typeset import typeset
from adversearch.game import shorten
from adversearch.pictures.source import highlighted
from adversearch.pictures.svg import plain
from adversearch.server import STILL, WIDGET_VIEW

_NEEDS_PYTHON = "<p><em>Here the notebook has a widget, which needs Python.</em></p>"
_PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")
_NO_FORMULAS = {"pre", "code", "textarea", "svg", "math"}
_IGNORED = {STILL, "adv", "mathjax_ignore", "tex2jax_ignore"}  # the same, by class
_PLUGINS = ("strikethrough", "table", "url", "task_lists", "def_list")
_CODE_OR_FORMULA = re.compile(
    r"""(?P<code> (?P<fence>```+|~~~+) .*? (?P=fence) | (?P<ticks>``?) (?:(?!\n\n).)+? (?P=ticks) )
    | \\\\?\$ | @@\d+@@
    | \$\$ .+? \$\$
    | \$ (?: \\. | (?!\n[ \t]*\n) [^$`\\] )+ \$
    | \\begin\{ (?P<environment>[a-zA-Z]+\*?) \} .*? \\end\{ (?P=environment) \}
    | \\\\\( .+? \\\\\) | \\\\\[ .+? \\\\\]""",
    re.DOTALL | re.VERBOSE,
)


class _Renderer(HTMLRenderer):
    def block_code(self, code: str, info: str | None = None) -> str:
        return _code(code) if info == "python" else f'<pre class="code">{plain(code)}</pre>'


def title(notebook: Any) -> str:
    """Its first main heading, or nothing."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and (heading := _parsed(markdown_html(cell.source)).h1):
            return heading.get_text().strip()
    return ""


def main_html(notebook: Any, folder: Path, pages: Collection[str]) -> tuple[str, list[str]]:
    """The page's content and slides, and what in them does not show. Links may lead to `pages`."""
    cells, faults = [], []
    public = [cell for cell in notebook.cells if slide_type(cell) != "notes"]
    for cell in public:
        html = _parsed(_cell(cell))  # by itself, so that a tag left open ends with its cell
        for heading in html.select("h1, h2, h3, h4, h5, h6"):
            heading.attrs.setdefault("id", heading.get_text().replace(" ", "-"))  # as Jupyter's
        for link in html.select("a[href]"):
            _redirect(link, pages)
        for picture in html.select("img[src]"):
            source = str(picture["src"])
            if embedded := _embedded(source, folder, cell.get("attachments", {})):
                picture["src"] = embedded
            else:
                faults.append(
                    f"The picture {shorten(unquote(source), 80)} will not show. "
                    "Put it in a file beside the notebook, and link to that."
                )
        cells.append(html)

    texts = [text for html in cells for text in html.find_all(string=_may_hold_a_formula)]
    formulas = typeset(list(map(str, texts)))
    for text, markup in zip(texts, formulas.html, strict=True):
        text.replace_with(PreformattedString(markup))
    faults += [
        f"The formula {shorten(' '.join(tex.split()), 80)} is not typeset: {why}."
        for tex, why in formulas.failures
    ]

    sections = [""]
    for html in cells:
        for part in html.children:  # a heading within a folded solution starts no section
            if isinstance(part, Tag) and part.name in ("h1", "h2", "h3") and sections[-1].strip():
                sections.append("")
            sections[-1] += part.output_ready() if isinstance(part, NavigableString) else str(part)
    body = "".join(f"<section>{section}</section>" for section in sections)
    return f"<main>{body}</main>{deck(public, cells, faults)}{formulas.shared}", faults


def _parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def _cell(cell: Any) -> str:
    if cell.cell_type == "markdown":
        return markdown_html(cell.source)
    if cell.cell_type != "code" or not cell.source.strip():
        return ""
    outputs = "".join(map(_output, cell.outputs))
    return _code(cell.source) + (f'<div class="output">{outputs}</div>' if outputs else "")


def _code(code: str) -> str:
    return '<pre class="code">' + "\n".join(highlighted(code.rstrip().split("\n"))) + "</pre>"


def markdown_html(text: str) -> str:
    """As in Jupyter, formulas are set aside meanwhile, so that their *, _ and | mean nothing."""
    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        formula = found[0]
        if found["code"]:
            return formula
        if formula.startswith("\\\\"):  # Markdown needs \\( for \(
            formula = re.sub(r"^\\|\\(?=\\[])]$)", "", formula)
        if text[: found.start()].rpartition("\n")[2].lstrip().startswith(">"):  # in a quotation
            formula = re.sub(r"\n *>", "\n", formula)
        formulas.append(plain(formula))
        return f"@@{len(formulas) - 1}@@"

    renderer = _Renderer(escape=False, allow_harmful_protocols=True)  # such as attachment:
    render = create_markdown(renderer=renderer, plugins=_PLUGINS)
    html = str(render(_CODE_OR_FORMULA.sub(set_aside, text)))
    places = {f"@@{n}@@": formula for n, formula in enumerate(formulas)}
    return re.sub(r"@@\d+@@", lambda found: places.get(found[0], found[0]), html)


def _output(output: Mapping[str, Any]) -> str:
    data = output.get("data", {})
    if output["output_type"] == "stream":
        return f"<pre>{plain(output['text'])}</pre>"
    if output["output_type"] == "error":
        return f"<pre>{plain(output['ename'])}: {plain(output['evalue'])}</pre>"
    if "text/html" in data:
        return str(data["text/html"])
    if WIDGET_VIEW in data:
        return _NEEDS_PYTHON
    if "text/markdown" in data:
        return markdown_html(data["text/markdown"])
    if "text/latex" in data:
        return f"<p>{plain(data['text/latex'])}</p>"
    for kind in _PICTURES:
        if kind in data:
            coded = base64.b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind]
            alt = plain(data.get("text/plain", ""))
            return f'<img alt="{alt}" src="data:{kind};base64,{coded}">'
    return f"<pre>{plain(data['text/plain'])}</pre>" if "text/plain" in data else ""


def _may_hold_a_formula(text: Any) -> bool:
    return (
        type(text) is NavigableString  # not a comment, a script or a style
        and ("$" in text or "\\" in text)
        and not any(
            tag.name in _NO_FORMULAS or _IGNORED & set(tag.get_attribute_list("class"))
            for tag in text.parents
        )
    )


def _redirect(link: Tag, pages: Collection[str]) -> None:
    """A link to a notebook leads to its page. If it has none, only the words stay."""
    address, mark, anchor = str(link["href"]).partition("#")
    name = unquote(address).removeprefix("./")
    if name.endswith(".ipynb") and "://" not in name:
        page = name.removesuffix(".ipynb") + ".html"
        if page in pages:
            link["href"] = quote(page) + mark + anchor
        else:
            link.unwrap()


def _embedded(source: str, folder: Path, attachments: Mapping[str, Any]) -> str | None:
    """The picture as a data address, if it is attached to the cell or is a file."""
    if source.startswith("data:"):
        return source
    if source.startswith("attachment:"):
        name = source.removeprefix("attachment:")
        for kind, coded in (attachments.get(name) or attachments.get(unquote(name), {})).items():
            return f"data:{kind};base64,{coded}"
    name = unquote(re.split("[?#]", source)[0])
    kind = mimetypes.guess_type(name)[0] or ""
    if not kind.startswith("image/") or "//" in name:
        return None
    try:
        content = (folder / on_disk(name)).read_bytes()
    except (OSError, ValueError):
        return None
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
