"""An insertion goes only where C allows it without changing what is around it."""

import pytest

from velahome.errors import InputError
from velahome.workspace import anchors, marks
from velahome.workspace.recipe import Edit

BEFORE = Edit("test", "a.c", "before-statement", "look(a, b)", "ours();")
START = Edit("test", "a.c", "function-start", "start(void)", "ours();")


@pytest.mark.parametrize(
    ("edit", "above", "below"),
    [
        (BEFORE, "if (a) {\n", "  int c = look( a,b );\n}\n"),
        (BEFORE, 'say("look(a, b) /* (");\n// look(a, b)\nrelook(a, b);\n', "look(a, b);\n"),
        (BEFORE, "f(')');\n#if A\n", "look(a, b);\n#endif\n"),
        (BEFORE, "f();\n", "/* two\n lines */ look(a, b);\n"),
        (START, "int start(void);\nint start(void)\n{\n", "  /* why */\n  return 0;\n}\n"),
        (START, "int start (void) { /* two\n lines */\n", "  return 0;\n}\n"),
    ],
)
def test_where_it_goes(edit, above, below):
    text = anchors.insert(above + below, edit)
    assert text.startswith(above) and text.endswith("/* velahome end */\n" + below)
    assert marks.without_blocks(text, "a.c") == (above + below, True)


@pytest.mark.parametrize(
    ("edit", "text"),
    [
        (BEFORE, "f();\nif (a)\n  look(a, b);\n"),
        (BEFORE, "f();\nint c =\n  look(a, b);\n"),
        (BEFORE, "if (a)\n  f();\nelse if (look(a, b))\n  g();\n"),
        (BEFORE, "if (a) {\n  f();\n} else if (look(a, b)) {\n}\n"),
        (BEFORE, "for (f();\n  look(a, b);) {}\n"),
        (BEFORE, "f();\n/* look(a, b); */\n"),
        (START, "int start(void) { return 0; }\n"),
        (START, "int start(void);\n"),
    ],
)
def test_where_it_is_refused(edit, text):
    with pytest.raises(InputError, match=r"a\.c: "):
        anchors.insert(text, edit)


def test_a_call_or_a_prototype_is_no_definition():
    assert anchors.defines("void f(int a,\n int b)\n{\n}\n", "f()")
    assert not anchors.defines("void f(void);\nvoid g(void) { f(); if (f()) {} }\n", "f()")
