# Sets a checkout up. The other scripts source this file and call the parts that they need.

set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv
tools=$root/.tools

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

find_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null; then
            python=$("$python" -c 'import sys; print(sys.executable)')
            return
        fi
    done
    fail "SOUR needs Python 3.11 to 3.14. Install one and run this again."
}

# Sets $uv.
need_uv() {
    uv=$(command -v uv) && return
    uv=$tools/bin/uv
    [ -x "$uv" ] && return
    find_python
    say "Installing uv into .tools/"
    # Debian's Python comes without pip.
    "$python" -m pip --version >/dev/null 2>&1 || "$python" -m ensurepip --user >/dev/null 2>&1 ||
        apt_install python3-pip || fail "This Python has no pip. Install pip or uv, and run this again."
    PIP_REQUIRE_VIRTUALENV=0 PIP_ROOT_USER_ACTION=ignore \
        "$python" -m pip install --quiet --upgrade --only-binary :all: --target "$tools" uv ||
        fail "Could not install uv. Check the network, or install uv yourself, and run this again."
}

need_venv() {
    # The path is part of the stamp because a virtual environment cannot be moved.
    stamp="$root $(cat "$root/pyproject.toml" "$root/requirements.lock" | cksum)"
    if [ -x "$venv/bin/python" ] && [ "$(cat "$venv/stamp" 2>/dev/null)" = "$stamp" ]; then
        return
    fi
    need_uv
    find_python
    say "Installing SOUR and its dependencies into .venv/"
    "$uv" venv --quiet --allow-existing --python "$python" "$venv" &&
        (cd "$root" && "$uv" pip install --quiet --python "$venv/bin/python" --compile-bytecode \
            --requirements requirements.lock --editable . --reinstall-package sour-navigator) ||
        fail "Could not install the dependencies. Mend what uv reports above and run this again."
    printf '%s\n' "$stamp" >"$venv/stamp"
}

# Fails where there is no apt, no right to use it, or no such package.
apt_install() {
    have apt-get || return 1
    if [ "$(id -u)" -eq 0 ]; then
        as_root=
    elif have sudo; then
        as_root=sudo
    else
        return 1
    fi
    say "Installing the system's packages: $*"
    # One unreachable source fails the update, though the others may have what is needed.
    $as_root apt-get update -qq >&2 || true
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

# Ubuntu's browser packages only install Snaps, whose sandbox hides the host.
apt_has_browsers() { ! grep -qsiE '^ID(_LIKE)?=.*ubuntu' /etc/os-release; }

# Sets $browser.
find_browser() { browser=$("$venv/bin/python" -m sour.install.own_browser); }

need_chromium() {
    if [ -n "${SOUR_BROWSER:-}" ]; then
        find_browser
        return
    fi
    find_browser 2>/dev/null && return
    if ! { apt_has_browsers && apt_install chromium fonts-liberation; }; then
        say "Downloading Playwright's Chromium"
        "$venv/bin/python" -m playwright install --no-shell chromium >&2 ||
            fail "Could not get a browser. Install Chromium, or set SOUR_BROWSER, and run this again."
    fi
    find_browser
}

need_firefox() {
    [ "$(uname)" != Linux ] || have firefox-esr || have firefox ||
        { apt_has_browsers && apt_install firefox-esr; } ||
        fail "The tests need Firefox. Install it (not as a Snap) and run this again."
}

need_xvfb() {
    [ "$(uname)" != Linux ] || have Xvfb || apt_install xvfb ||
        fail "The tests need Xvfb. Install it and run this again."
}

need_node() {
    { have npm || apt_install nodejs npm; } &&
        node -e 'process.exit(+(parseInt(process.versions.node) < 20))' ||
        fail "The extension's checks need npm and Node.js 20 or later. Install them and run this again."
}
