from copy import deepcopy

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.frames import diff, patch

views = st.recursive(
    st.none() | st.integers(0, 3) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xyz"), inner),
    max_leaves=10,
)


@settings(derandomize=True, database=None, deadline=None)
@given(views, views)
def test_a_frame_turns_one_view_into_the_next(old, new):
    assert patch(deepcopy(old), diff(old, new)) == new


def test_a_frame_holds_only_what_changed():
    old = {"same": [1, 2], "seats": [{"coins": 1}, {"coins": 2}], "gone": 0}
    new = {"same": [1, 2], "seats": [{"coins": 1}, {"coins": 5}]}
    assert diff(old, new) == [[["gone"]], [["seats", 1, "coins"], 5]]
    assert diff(new, new) == []


def test_later_patches_leave_earlier_frames_alone():
    deal = diff(None, {"coins": 1})
    patch(patch(None, deal), [[["coins"], 2]])
    assert deal == [[[], {"coins": 1}]]
