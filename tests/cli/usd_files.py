"""Reads the text of a .usda as far as Lipwright writes it."""

import ast
import re


def load_usd(path):
    """Returns {name: value} for the layer's metadata, the `prim` and its attributes."""
    text = path.read_text("utf-8")
    layer = re.fullmatch(
        r'#usda 1\.0\n\(\n(.*?)\n\)\n\ndef SkelAnimation "([A-Za-z_]\w*)"\n\{\n(.*)\}\n', text,
        re.S | re.A)
    pairs = re.findall(r"^    (?:uniform )?(?:\w+\[\] )?(\w+)(?:\.timeSamples)? = (\{.*?\}|[^\n]*)",
                       layer[1] + "\n" + layer[3], re.S | re.M)

    for codes in (re.findall(r"([\d.]+):", value) for _, value in pairs if value[0] == "{"):
        assert list(map(float, codes)) == sorted(set(map(float, codes)))
    return {"prim": layer[2], **{name: ast.literal_eval(value) for name, value in pairs}}
