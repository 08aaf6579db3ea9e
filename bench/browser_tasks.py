"""Finds the time that scripts took in each main-thread task of a Chromium trace."""

import json
from bisect import bisect_right
from collections import defaultdict

CATEGORIES = ["devtools.timeline", "disabled-by-default-devtools.timeline", "v8.execute"]
_SCRIPT_EVENTS = {"FunctionCall", "EvaluateScript", "RunMicrotasks"}


def script_tasks(trace: bytes) -> list[tuple[float, float]]:
    """The seconds that scripts took in each task of a web page: by the clock, and of CPU."""
    events = json.loads(trace)["traceEvents"]
    tabs = {
        (event["pid"], event["tid"])
        for event in events
        if event["name"] == "ParseHTML"
        and event["args"].get("beginData", {}).get("url", "").startswith("http")
    }
    clock: dict[object, float] = defaultdict(float)
    cpu: dict[object, float] = defaultdict(float)
    for thread in tabs:
        own = [e for e in events if (e["pid"], e["tid"]) == thread and "dur" in e]
        own.sort(key=lambda event: (event["ts"], -event["dur"]))
        starts = [event["ts"] for event in own if event["name"] == "RunTask"]
        counted_until = 0
        for event in own:
            if event["name"] in _SCRIPT_EVENTS and event["ts"] >= counted_until:
                counted_until = event["ts"] + event["dur"]
                task = thread, bisect_right(starts, event["ts"])
                clock[task] += event["dur"] / 1e6
                cpu[task] += event.get("tdur", 0) / 1e6
    return [(clock[task], cpu[task]) for task in clock]
