"""The JSON Schema of a line of CBL."""

from typing import Any

import msgspec

from sour.formats.cbl import VERSION, Header, PageRecord
from sour.model.kept import KeptPage, Tombstone
from sour_schema.catalogue import STATEMENTS

_ENVELOPE = {
    "stated": {"description": "When it was said, in ISO 8601. The later wins.", "type": "string"},
    "retracted": {"description": "It is taken back.", "type": "boolean", "default": False},
}


def cbl_schema() -> dict[str, Any]:
    records = [Header, PageRecord, KeptPage, Tombstone, *STATEMENTS.values()]
    schemas, definitions = msgspec.json.schema_components(records)
    for kind in STATEMENTS.values():
        definitions[kind.__name__]["properties"] |= _ENVELOPE
    # That field is what tells the two forms of a page apart.
    definitions[PageRecord.__name__]["not"] = {"required": ["inserted_at"]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": f"urn:sour:cbl:{VERSION}",
        "title": f"A line of CBL, version {VERSION}",
        "anyOf": list(schemas),
        "$defs": definitions,
    }
