import pytest

from gridweave.check.tools.capacity import pages_for

GB = 1024**3


@pytest.mark.parametrize(
    ("cores", "free", "limits", "pages"),
    [
        (1, GB // 2, {}, 2),
        (6, 16 * GB, {}, 6),
        (6, 3 * GB, {}, 4),
        (64, 256 * GB, {"cpu.max": "max 100000\n", "memory.max": "max\n"}, 8),
        (64, 256 * GB, {"cpu.max": "250000 100000\n"}, 3),
        (64, 256 * GB, {"memory.max": f"{2 * GB}\n"}, 2),
    ],
)
def test_pages_scale_with_cores_and_memory(tmp_path, cores, free, limits, pages):
    for name, text in limits.items():
        (tmp_path / name).write_text(text)
    assert pages_for(cores, free, tmp_path) == pages
