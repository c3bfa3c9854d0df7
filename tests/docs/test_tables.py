import runpy

from tests.cluster.harness import ROOT

tables = runpy.run_path(ROOT / "docs/tables.py")
PAGES = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md")}


def test_the_tables_are_current():
    stale = [name for name, text in PAGES.items() if tables["refreshed"](text) != text]
    assert not stale, "run: python docs/tables.py"


def test_every_table_of_settings_is_in_the_manual():
    requests = [request for text in PAGES.values() for _, request, _ in tables["MARKED"].findall(text)]
    fields = tables["CONFIG"].model_fields | tables["Design"].model_fields
    nested = {name for name, field in fields.items() if tables["is_table"](field.annotation)}
    assert nested <= set(" ".join(requests).split())
