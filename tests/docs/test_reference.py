"""The reference that `make reference` builds has every exported name."""

import pdoc.doc
import pdoc.render
import pytest


@pytest.mark.parametrize("package", ["engine", "games", "bots"])
def test_every_exported_name_is_documented(package):
    module = pdoc.doc.Module.from_name(package)
    page = pdoc.render.html_module(module, {package: module})
    for name in module.obj.__all__:
        assert f'id="{name}"' in page
        member = module.members[name]
        # pdoc does not follow an import to a variable's docstring, and shows its value instead.
        assert member.docstring or member.kind == "variable", f"{name} has no docstring"
