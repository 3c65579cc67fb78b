# Sourced by the other scripts. `prepare EXTRAS` installs this checkout into .venv.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
bin=$root/.venv/bin

# Installs Debian packages where that is possible, and otherwise says what is missing.
system_install() {
    local sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    if ! command -v apt-get >/dev/null; then
        echo "Please install these, or their equivalents, and try again: $*" >&2
        return 1
    fi
    echo "Installing $*" >&2
    $sudo apt-get update -qq && $sudo apt-get install -y -qq "$@" >/dev/null
}

prepare() {
    local python=${PYTHON:-python3} stamp=$root/.venv/installed-$1
    local headers='import ensurepip, os, sysconfig; os.stat(sysconfig.get_path("include") + "/Python.h")'
    command -v "${CC:-cc}" >/dev/null || system_install gcc libc6-dev
    "$python" -c "$headers" 2>/dev/null || system_install python3-dev python3-venv
    [ -x "$bin/pip" ] || "$python" -m venv "$root/.venv"
    local inputs=("$root/csrc" "$root/setup.py" "$root/pyproject.toml")
    if [ ! -e "$stamp" ] || [ -n "$(find "${inputs[@]}" -type f -newer "$stamp")" ]; then
        echo "Building pbctool in .venv (about a minute)" >&2
        # The extension is optional, so a failed build must not leave an older one in its place.
        rm -f "$root"/src/pbctool/_native/_lib.*.so "$root"/.venv/installed-*
        "$bin/pip" install -q --disable-pip-version-check -e "$root${1:+[$1]}"
        "$bin/python" -c 'import pbctool; pbctool.curve("toy-ss3", "native")'
        touch "$stamp"
    fi
}

# Prints a temporary folder that holds the sources, and no built extension.
copy_of_checkout() {
    local work
    work=$(mktemp -d)
    tar -C "$root" --exclude='*.so' --exclude=__pycache__ -cf - \
        src csrc tests setup.py pyproject.toml README.md LICENSE | tar -C "$work" -xf -
    echo "$work"
}
