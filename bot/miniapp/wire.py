"""Writes the protocol as JSDoc types for the page: `python -m bot.miniapp.wire`."""

import json
from collections.abc import Iterable
from pathlib import Path

from msgspec import inspect

from bot.miniapp import protocol

FILE = Path(__file__).parent / "static" / "wire.js"

_HEADER = """\
// Generated from ../protocol.py, which explains each field, by `python -m bot.miniapp.wire`.
// Only the type checker reads this file.
"""


class _Typedefs:
    def __init__(self) -> None:
        self.blocks: dict[str, list[str]] = {}  # The lines of each comment, by its type's name.

    def add_union(self, name: str, union: object, defaults_optional: bool) -> None:
        members = self._expression(inspect.type_info(union), defaults_optional)
        self.blocks[name] = [f"@typedef {{{members}}} {name}"]

    def _expression(self, kind: inspect.Type, defaults_optional: bool) -> str:
        def inner(each: inspect.Type) -> str:
            return self._expression(each, defaults_optional)

        match kind:
            case inspect.StrType():
                return "string"
            case inspect.IntType() | inspect.FloatType():
                return "number"
            case inspect.BoolType():
                return "boolean"
            case inspect.NoneType():
                return "null"
            case inspect.LiteralType():
                return _one_of(kind.values)
            case inspect.EnumType():
                return _one_of(member.value for member in kind.cls)
            case inspect.UnionType():
                return " | ".join(map(inner, kind.types))
            case inspect.VarTupleType() | inspect.ListType():
                item = inner(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.DictType():
                return f"Record<{inner(kind.key_type)}, {inner(kind.value_type)}>"
            case inspect.StructType() | inspect.DataclassType():
                return self._struct(kind, defaults_optional)
        raise TypeError(f"no JSDoc type for {kind}")

    def _struct(
        self, kind: inspect.StructType | inspect.DataclassType, defaults_optional: bool
    ) -> str:
        name = kind.cls.__name__
        if name not in self.blocks:
            lines = self.blocks[name] = [f"@typedef {{object}} {name}"]
            if isinstance(kind, inspect.StructType) and kind.tag_field:
                lines.append(f"@property {{{json.dumps(kind.tag)}}} {kind.tag_field}")
            for field in kind.fields:
                optional = defaults_optional and not field.required
                key = f"[{field.encode_name}]" if optional else field.encode_name
                expression = self._expression(field.type, defaults_optional)
                lines.append(f"@property {{{expression}}} {key}")
        return name


def _one_of(values: Iterable[object]) -> str:
    return " | ".join(map(json.dumps, values))


def source() -> str:
    typedefs = _Typedefs()
    # We send every field. The page may leave out one that has a default.
    typedefs.add_union("ToPage", protocol.ToPage, defaults_optional=False)
    typedefs.add_union("FromPage", protocol.FromPage, defaults_optional=True)
    comments = (
        "/**\n" + "".join(f" * {line}\n" for line in lines) + " */\n"
        for lines in typedefs.blocks.values()
    )
    return "\n".join([_HEADER, *comments, "export {};\n"])


if __name__ == "__main__":
    FILE.write_text(source(), encoding="utf-8", newline="\n")
