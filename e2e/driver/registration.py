"""A browser's entry for the native host, which a test can tap or take away."""

import json
import shlex
from pathlib import Path


class Registration:
    def __init__(self, folder: Path) -> None:
        self._manifest = folder / "org.sour.host.json"
        self._aside = folder / "set-aside"
        self._wire = folder / "wire"

    def withdraw(self) -> None:
        self._manifest.rename(self._aside)

    def restore(self) -> None:
        self._aside.rename(self._manifest)

    def tap(self) -> None:
        """Copy all that the browser sends, to tell its privacy rules from the host's."""
        manifest = json.loads(self._manifest.read_bytes())
        launcher, wire = shlex.quote(manifest["path"]), shlex.quote(str(self._wire))
        script = self._manifest.with_name("tap")
        script.write_text(f'#!/usr/bin/env bash\nexec {launcher} "$@" < <(tee -a {wire})\n')
        script.chmod(0o700)
        self._manifest.write_text(json.dumps(manifest | {"path": str(script)}))

    def sent(self) -> str:
        return self._wire.read_text("utf-8", "replace")
