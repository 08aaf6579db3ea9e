"""Reads pages for the daemon until its input closes."""

import gc
import os
import signal
import sys

import msgspec

from sour.conceptualize.reading import Content, read_content
from sour.model.memory import give_back
from sour.model.objects import Reading
from sour.worker.pipe import receive, send

CPU_SECONDS = 1.3
"""Counted in processor time, so that a busy machine does not cut an ordinary page short."""
RDF_CPU_SECONDS = 8
MEMORY_BYTES = 1 << 30
_OBJECTS_A_COLLECTION = 20_000
"""A page makes thousands, and nearly all of them go with it."""


def _read_in_time(content: Content) -> Reading:
    if sys.platform != "win32":
        seconds = RDF_CPU_SECONDS if content.rdf else CPU_SECONDS
        signal.setitimer(signal.ITIMER_PROF, seconds)  # Its signal ends the process.
    return read_content(content)


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A dump would hold the page.
    if sys.platform != "win32" and "--background" in sys.argv:
        os.nice(5)
    gc.freeze()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    while (message := receive(sys.stdin.buffer)) is not None:
        contents = msgspec.msgpack.decode(message, type=list[Content])
        send(sys.stdout.buffer, msgspec.msgpack.encode([*map(_read_in_time, contents)]))
        if len(contents) == 1:  # An import's next batch would need it again.
            give_back()


if __name__ == "__main__":
    main()
