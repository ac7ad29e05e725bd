"""Taking in a picture: checked, stripped of metadata and cut down to what a card can show."""

from io import BytesIO

from PIL import Image, ImageOps

from armybuilder.printing.content import Art
from armybuilder.printing.errors import PrintError

MAX_BYTES = 20 * 2**20
MAX_PIXELS = 26_000_000
LONGEST_SIDE = 1500
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def _jpeg(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise PrintError(f"The picture is {len(data) / 2**20:.1f} MB, at most {MAX_BYTES // 2**20} allowed. Shrink it.")
    too_large = PrintError(f"The picture has over {MAX_PIXELS // 10**6} million pixels. Shrink it.")
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as source:
            source.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            if source.width * source.height > MAX_PIXELS:
                raise too_large
            picture = source.point(lambda value: value / 256) if source.mode == "I;16" else source
            picture = picture.convert("RGBA") if picture.mode not in ("RGB", "RGBA") else picture
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError) as error:
        raise PrintError("The picture cannot be read. Use a JPEG, PNG, WebP or GIF file.") from error
    clean = Image.new("RGB", upright.size, "white")
    clean.paste(upright, mask=upright)
    output = BytesIO()
    clean.save(output, "JPEG", quality=88)
    return output.getvalue()


def take_art(data: bytes, focus: tuple[float, float] = (0.5, 0.4)) -> Art:
    """Raises PrintError for a file that cannot be used. Store `Art.data`, which is a JPEG, and not the upload."""
    return Art(_jpeg(data), focus)


def embeddable(art: Art) -> tuple[bytes, tuple[int, int]]:
    """The JPEG and its size. Art that skipped `take_art` goes through it now."""
    try:
        with Image.open(BytesIO(art.data), formats=["JPEG"]) as picture:
            plain = all(marker == "APP0" for marker, _ in getattr(picture, "applist", []))
            if plain and picture.mode == "RGB" and max(picture.size) <= LONGEST_SIDE:
                return art.data, picture.size
    except OSError, Image.DecompressionBombError:
        pass
    return embeddable(take_art(art.data))


def cover(size: tuple[int, int], focus: tuple[float, float], width: float, height: float) -> tuple[float, ...]:
    """Left, top, width and height of a picture that fills a window, with its focus as near the middle as it can be."""
    scale = max(width / size[0], height / size[1])
    wide, tall = size[0] * scale, size[1] * scale
    left = min(0, max(width - wide, width / 2 - focus[0] * wide))
    top = min(0, max(height - tall, height / 2 - focus[1] * tall))
    return left, top, wide, tall
