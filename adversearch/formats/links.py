"""What a lecturer's link carries after its #: JSON, deflated, in URL-safe base64. Version 1.

The keys are `v`, the version; `tree` or `table`, its text; `method`, a name; `quiz`, a list of
kind, ID and number; and `options`. Nothing in it is ever run.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any
from urllib.parse import urljoin, urlsplit

from adversearch.game import InputError, brief

VERSION = 1
_MOST_BYTES = 200_000
_TYPES = {"v": int, "tree": str, "table": str, "method": str, "quiz": list, "options": dict}


def address(site: str, data: dict[str, Any]) -> str:
    """The link to `data` on the site whose front page is at `site`."""
    given = site.strip() if isinstance(site, str) else ""
    parts = urlsplit(given if "://" in given else f"https://{given}")
    if parts.scheme not in ("http", "https") or not parts.hostname or " " in parts.netloc:
        raise InputError(
            f"{brief(site)} is not a web address. Give that of your site's front page, such as "
            '"https://example.org/games/".'
        )
    if parts.query.startswith("path="):
        raise InputError("That is a chapter's address. Give that of the site's front page.")
    path = parts.path if parts.path.endswith(("/", ".html")) else f"{parts.path}/"
    text = json.dumps({"v": VERSION, **data}, ensure_ascii=False, separators=(",", ":"))
    packed = urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    folder = f"{parts.scheme}://{parts.netloc}{path.replace(' ', '%20')}"
    return f"{urljoin(folder, 'open.html')}#{packed}"


def unpack(packed: str) -> dict[str, Any]:
    try:
        stream = zlib.decompressobj()
        data = json.loads(stream.decompress(urlsafe_b64decode(f"{packed}=="), _MOST_BYTES))
        later = data["v"] > VERSION
        whole = stream.eof and all(isinstance(data[k], _TYPES.get(k, ())) for k in data)
    except (ValueError, zlib.error, TypeError, KeyError, RecursionError):
        later = whole = False
    if later:
        raise InputError("This link is newer than the site. Ask for the site to be built again.")
    if not whole:
        raise InputError("This link is damaged, or was cut short. Copy or scan it again.")
    return dict(data)
