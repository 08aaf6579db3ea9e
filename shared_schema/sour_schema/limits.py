"""Sizes that both ends of a connection must agree on."""

MAX_MESSAGE_BYTES = 40 * 1024 * 1024
"""Room for the largest PDF in base64."""

MAX_PDF_BYTES = 25 * 1024 * 1024
MAX_HTML_CHARS = 5_000_000
MAX_TAGS = 100_000
MAX_TEXT_CHARS = 1_000_000
MAX_DEPTH = 256
MAX_FRAMES = 10
MAX_URL_CHARS = 16_384
MAX_QUERY_CHARS = 10_000
MAX_RESULTS = 1_000

MAX_CAPTURES_A_MINUTE = 1_200
"""For one browser. Past it the daemon answers `busy`, and the extension sends again later."""

PIECE_CHARS = 128 * 1024
"""Browsers close the port on a message over 1 MiB, and JSON may spend 6 bytes on a character."""
