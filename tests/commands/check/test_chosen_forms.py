"""How a caller names the forms to run."""

import pytest

from dtypespec.commands.check.forms import FORMS, chosen_forms


@pytest.mark.parametrize(
    ("given", "expected"),
    [(None, tuple(FORMS)), ("alone,tail", ("alone", "tail")), (["tail"], ("tail",)), ((), ())],
)
def test_forms_are_named_as_ops_are(given, expected):
    assert chosen_forms(given) == expected
