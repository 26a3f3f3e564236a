"""Safari's .webarchive, which holds a page with its frames and resources."""

import plistlib

from ..errors import InputError


def webarchive_frames(data: bytes) -> list[tuple[str, bytes]]:
    """Each frame's bytes, under a name that tells its format."""
    found: dict[int, tuple[str, bytes]] = {}
    try:
        archives = [plistlib.loads(data)]
        for archive in archives:
            resource = archive["WebMainResource"]
            content = resource["WebResourceData"]
            if id(content) not in found:  # A binary plist may refer to one object many times.
                name = "frame.html" if "html" in resource.get("WebResourceMIMEType", "") else ""
                found[id(content)] = (name, memoryview(content).tobytes())
                archives += archive.get("WebSubframeArchives", ())
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError("this is no web archive, or a damaged one; save the page again") from None
    return list(found.values())
