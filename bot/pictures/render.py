"""Turns a picture's description into the file that is sent."""

from io import BytesIO

from bot.pictures import sheet, table
from bot.pictures.specs import Picture, TablePicture


def render(picture: Picture) -> bytes:
    image = table.draw(picture) if isinstance(picture, TablePicture) else sheet.draw(picture)
    file = BytesIO()
    image.save(file, "JPEG", quality=72, optimize=True)  # Telegram makes a JPEG of any photo.
    return file.getvalue()
