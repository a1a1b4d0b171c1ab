"""The page's types follow the protocol."""

from typing import get_args

from msgspec import Struct

from bot.miniapp import protocol, wire


def test_the_committed_types_are_the_protocols():
    assert wire.FILE.read_text("utf-8") == wire.source(), "run python -m bot.miniapp.wire"


def test_every_frame_is_listed_as_going_to_the_page_or_coming_from_it():
    structs = [each for each in vars(protocol).values() if isinstance(each, type(Struct))]
    frames = {each for each in structs if each.__struct_config__.tag}
    assert frames == {*get_args(protocol.ToPage), *get_args(protocol.FromPage)}
