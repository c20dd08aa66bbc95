"""What an uploaded image must be."""

from bot.engine.scene import Scene
from bot.model.cards import Upload
from bot.rules.refusal import Refusal
from bot.rules.wording import quoted

MAX_IMAGE = 10 * 2**20  # bytes; as much as Discord takes from a bot
_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")


def check_image(scene: Scene, image: Upload) -> Upload:
    if not scene.origin.can_attach:
        raise Refusal("You can't attach files here, so I won't for you.")
    if image.media_type not in _TYPES:
        raise Refusal(f"{quoted(image.name)} isn't a PNG, JPEG, GIF or WebP image.")
    if image.size > MAX_IMAGE:
        raise Refusal(f"That image is {image.size / 2**20:.1f} MB, and the limit is 10 MB.")
    return image
