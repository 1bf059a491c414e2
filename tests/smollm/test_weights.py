import json

import pytest

from tokcourse.smollm.model import read_weights

HEADER = json.dumps({
    "__metadata__": {"format": "pt"},
    "second": {"dtype": "BF16", "shape": [2, 1], "data_offsets": [2, 6]},
    "first": {"dtype": "BF16", "shape": [1], "data_offsets": [0, 2]},
}).encode()
FILE = len(HEADER).to_bytes(8, "little") + HEADER + bytes.fromhex("803f 20c0 203e")


def test_each_array_is_found_by_its_offsets(tmp_path):
    (tmp_path / "weights").write_bytes(FILE)
    arrays = read_weights(tmp_path / "weights")
    assert {name: array.tolist() for name, array in arrays.items()} == {
        "first": [1.0],
        "second": [[-2.5], [0.15625]],
    }


@pytest.mark.parametrize("content", [b"", FILE[:20], FILE[:-1], FILE[:-2], b"<html>Sign in</html>"])
def test_a_damaged_file_is_named(tmp_path, content):
    (tmp_path / "weights").write_bytes(content)
    with pytest.raises(ValueError, match="damaged. Delete .*weights"):
        read_weights(tmp_path / "weights")
