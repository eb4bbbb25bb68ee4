"""Holds docs/plan.schema.json to another validator, which must take only the good plans."""

import json
import pathlib
import sys

try:
    import jsonschema
except ImportError:
    print("jsonschema is not installed (Debian: python3-jsonschema)")
    sys.exit(77)

root = pathlib.Path(__file__).resolve().parents[2]


def read(path):
    return json.loads((root / path).read_text(encoding="utf-8"))


schema = read("docs/plan.schema.json")
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)

validator.validate(read("examples/campaign/game.json"))
for name in ("designs", "flow", "maze", "world"):
    validator.validate(read(f"tests/fuzz/samples/{name}.json"))
validator.validate(
    {"generator": "bsp", "min-room": 5, "pass": ["loops count=4"], "output": ["a.png"]}
)

for wrong in (
    {"generator": "bps"},
    {"generator": "loops"},
    {"genrator": "bsp"},
    {"generator": {"type": "bsp", "min_room": 2}},
    {"generator": {"type": "prim", "openings": {"cutt": True}}},
    {"generator": {"type": "scaled", "generator": {"type": "delve", "theme": "forg"}}},
    {"pass": ["holes", {"type": "loops", "cuont": 2}]},
    {"floors": [{"repeat": "twice"}]},
    {"prefab": [{"prefab": {"tiles": ["#"], "glyphs": [{"character": "ab"}]}}]},
):
    if validator.is_valid(wrong):
        sys.exit(f"the schema takes {wrong}")
