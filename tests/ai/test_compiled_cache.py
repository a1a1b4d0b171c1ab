"""Numba runs whatever is in its cache, so a damaged file must be gone before it looks."""

import pytest

pytest.importorskip("numba")

from bot.ai.expert import cache


@pytest.mark.parametrize(
    ("damaged", "content", "left"),
    [
        ("search.nbc", b"cod", {"search.nbi"}),
        ("search.nbc", b"CODE", {"search.nbi"}),
        ("search.nbi", b"", {"search.nbc"}),
        ("checksums.json", b"\xff[", set()),
        ("unknown.nbc", b"code", {"search.nbc", "search.nbi"}),
    ],
)
def test_only_what_was_sealed_is_kept(tmp_path, damaged, content, left):
    for name in ("search.nbc", "search.nbi"):
        (tmp_path / name).write_bytes(b"code")
    cache.seal(tmp_path)
    (tmp_path / damaged).write_bytes(content)
    cache.discard_damage(tmp_path)
    assert {file.name for file in tmp_path.glob("*.nb?")} == left
