"""Fills in a page's template, and saves it without losing anything that was there."""

import html
from dataclasses import dataclass
from pathlib import Path

from aalbot.errors import BadInput
from cluster.storage.files import write_atomically

_SIGNATURE = b'<!doctype html>\n<html lang="en" data-made-by="aalbot">'


@dataclass(frozen=True)
class Page:
    """A saved page. A notebook shows it in place."""

    path: Path | str

    def _repr_html_(self) -> str:
        source = html.escape(Path(self.path).read_text(encoding="utf-8"))
        style = "width:100%;height:50em;border:0"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{source}"></iframe>'


def check_can_replace(path: Path, signature: bytes) -> None:
    """Only an earlier file of the same kind, which starts with `signature`, may be replaced."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"Cannot write to {path}: it is not an ordinary file.")
        with path.open("rb") as file:
            start = file.read(len(signature))
    except FileNotFoundError:
        return
    except OSError as error:
        raise BadInput(f"Cannot write to {path}: {error.strerror}.") from None
    if start not in (signature, b""):
        raise BadInput(f"{path} exists, and is not an earlier result of this command. Choose another name.")


def page_path(name: str | Path) -> Path:
    """Checked before the work that fills the page."""
    path = Path(name)
    if path.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f'"{name}" should end in .html, since a web page is written there.')
    check_can_replace(path, _SIGNATURE)
    return path


def save(path: Path, data: bytes) -> None:
    try:
        path.resolve().parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path.resolve(), data)
    except OSError as error:
        raise BadInput(f"Cannot write to {path}: {error.strerror}.") from None


def write_page(path: Path, template: str, **values: object) -> Page:
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["number"] = number
    save(path, templates.get_template(template).render(values).encode(errors="replace"))
    return Page(path)


def number(value: float, like: float | None = None) -> str:
    """With the decimals that suit `like`: scores are in the hundreds, and shares below 1."""
    size = abs(value if like is None else like)
    return f"{value:,.{1 if size >= 10 else 2 if size > 1 else 3}f}"
