# shellcheck shell=sh
# What the scripts that set up share. The caller sets $project.
# Standard input and standard output are the game's, so nothing here reads the one or writes the other.

venv=${project:?}/.venv
stamps=$venv/installed
log=$venv/pip.log
trap 'exit 130' INT

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

turn_away_windows() {
    case $(uname -s) in
        MINGW* | MSYS* | CYGWIN*)
            say "On Windows, install Python 3.13 for x64 from python.org, even on Arm. Then, in PowerShell in the game's folder:"
            say "  py -3.13 -m venv .venv"
            fail "$1"
            ;;
    esac
}

is_raspberry_pi() { grep -qs 'Raspberry Pi' /proc/device-tree/model; }

# Asks only where there is a terminal to answer from.
agreed() {
    [ -t 0 ] || return 0
    printf '%s [Y/n] ' "$1" >&2
    read -r answer || return 1
    case $answer in '' | [Yy]*) return 0 ;; *) return 1 ;; esac
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif [ -t 0 ]; then
        sudo "$@" </dev/null
    else
        sudo -n "$@"
    fi
}

apt_get() {
    # The inner redirection keeps apt off the game's input, while as_root still sees a terminal.
    as_root sh -c 'DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 "$@" </dev/null' apt "$@" >&2
}

# Installs those of the Debian packages that are missing, and fails if any stays missing.
system_packages() {
    have apt-get && have dpkg-query || return 0
    missing=
    for package; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    if { [ "$(id -u)" = 0 ] || have sudo; } && agreed "These system packages are missing:$missing. Install them?"; then
        say "Installing:$missing"
        apt_get update || true # one broken source needn't stop the rest
        # --no-remove: never swap out a sound server, or anything else that this computer uses.
        # shellcheck disable=SC2086
        apt_get install -y --no-install-recommends --no-remove $missing && return 0
    fi
    say "Not installed. To do it yourself, run as root: apt-get install$missing"
    return 1
}

SOUND_PACKAGES='ca-certificates espeak-ng libatomic1 libportaudio2'

sound_packages() {
    # shellcheck disable=SC2086
    system_packages $SOUND_PACKAGES ||
        say "Going on without them, so the game may have no sound."
}

# By Python's own pointers: 32-bit Raspberry Pi OS boots a 64-bit kernel, so uname can't tell.
is_32_bit() { [ "$("$1" -c 'import struct; print(struct.calcsize("P"))' 2>/dev/null </dev/null)" = 4 ]; }

refuse_32_bit() {
    ! is_32_bit "$1" ||
        fail "$1 is 32-bit, and the game needs a 64-bit system and Python. On a Raspberry Pi, see docs/speaker.md."
}

suits() {
    "$1" -c 'import ensurepip, sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))' >/dev/null 2>&1 &&
        ! is_32_bit "$1"
}

find_python() {
    # With Python 3.14, Intel Macs and macOS 13 can't have Piper.
    if [ "$(uname -s)" = Darwin ]; then first=python3.13; else first=python3; fi
    for python in "$first" python3 python3.13 python3.12 python3.11 python3.14; do
        suits "$python" && return 0
    done
    return 1
}

choose_python() {
    if [ -n "${VOICE_GAME_PYTHON-}" ]; then
        python=$VOICE_GAME_PYTHON
        refuse_32_bit "$python"
        suits "$python" || fail "VOICE_GAME_PYTHON must name a Python 3.11 to 3.14 that has its venv module."
        return
    fi
    find_python && return
    refuse_32_bit python3
    [ "$(uname -s)" != Darwin ] ||
        fail "On macOS, install Python 3.13 from python.org (or: brew install python@3.13), and run this again."
    system_packages python3 python3-venv || exit 1
    find_python && return
    refuse_32_bit python3
    fail "The game needs Python 3.11 to 3.14, with its venv module. Install one, and run this again."
}

create_environment() {
    choose_python
    say "Setting up in $venv. This takes a few minutes, once."
    # Raspberry Pi OS has the GPIO driver, lgpio, ready built.
    if is_raspberry_pi; then set -- --system-site-packages; else set --; fi
    "$python" -m venv --clear "$@" "$venv" >&2 </dev/null ||
        fail "$venv could not be made. Check that you may write there, and that the disk has room."
    mkdir "$stamps"
    printf '%s\n' "$project" >"$stamps/folder"
    if [ "$(uname -s)" = Darwin ]; then
        say "When macOS asks, let your terminal use the microphone."
    elif ! have apt-get; then
        say "For sound, install PortAudio, eSpeak NG and libatomic with your system's package manager."
    fi
}

# Not so if the folder has moved, the system's Python has changed, or pip was cut off half way.
environment_is_sound() {
    [ ! -e "$stamps/under-way" ] && [ "$(cat "$stamps/folder" 2>/dev/null)" = "$project" ] &&
        "$venv/bin/python" -c 'import pip' 2>/dev/null </dev/null
}

fingerprint() { cat "$project/pyproject.toml" "$project/scripts/locks/build.txt" "$project/scripts/locks/$1.txt" | cksum; }

is_installed() { [ "$(cat "$stamps/$1" 2>/dev/null)" = "$(fingerprint "$1")" ]; }

pip_install() {
    "$venv/bin/python" -W ignore:DEPRECATION -m pip install --quiet --disable-pip-version-check --no-input \
        --no-deps --use-pep517 --no-build-isolation "$@" >"$log" 2>&1 </dev/null
}

logged() { grep -Eiqs "$1" "$log"; }

# The order matters: pip ends in "No matching distribution" or a traceback for most of the causes before those.
why_pip_failed() {
    if logged 'No space left|quota exceeded' || ! echo 2>/dev/null >>"$log"; then
        echo "The disk is full, or $venv can't be written. Set-up needs about 1 GB there and in ${TMPDIR:-/tmp}."
    elif logged 'Permission denied|Read-only file system'; then
        echo "A file can't be written. Check that $project is yours."
    elif logged 'DO NOT MATCH THE HASHES'; then
        echo "A download was damaged. If that happens again, run: '$venv/bin/python' -m pip cache purge"
    elif logged 'CERTIFICATE_VERIFY_FAILED|ssl-verification-failed'; then
        echo "The package index's certificate was refused. Check this computer's date, and any proxy or Wi-Fi login page."
    elif logged 'connection.(broken|failed|timeout)|ConnectionError|ProxyError|timed out|incomplete.?(read|download)|HTTP error'; then
        echo "The package index can't be reached. Check the internet connection."
    elif logged 'No matching distribution'; then
        package=$(sed -n 's/.*No matching distribution found for //p' "$log")
        echo "The package index offers no $package for $("$venv/bin/python" -V) on $(uname -sm)." \
            "Unless it is out of order, you need another Python: see docs/install.md."
    else
        echo "pip stopped with: $(grep . "$log" | tail -n 1)"
    fi
}

report_failure() {
    say "The Python packages for $1 could not be installed. $(why_pip_failed)"
    say "All that pip said is in $log"
}

pip_lock() { pip_install --require-hashes --only-binary :all: --no-binary srt -r "$project/scripts/locks/$1.txt"; }

install_part() {
    say "Installing the Python packages for: $1"
    : >"$stamps/under-way" || return 1
    status=0
    if [ "$1" = play ]; then
        pip_lock build && pip_lock play && pip_install --editable "$project" || status=$?
    else
        pip_lock "$1" || status=$?
    fi
    [ "$status" -lt 128 ] || exit "$status" # killed
    rm "$stamps/under-way"
    [ "$status" = 0 ] && fingerprint "$1" >"$stamps/$1"
}

# An optional part that could not be had is tried again a day later, not at every start.
gave_up_on() { [ -n "$(find "$stamps/no-$1" -mtime -1 2>/dev/null)" ]; }

# Each argument names a file of scripts/locks/. One that ends in ? is optional.
python_packages() (
    trap 'exit 130' INT
    if have flock; then
        exec 9<"$project/scripts/locks"
        flock -n 9 || { say "Waiting for another set-up to finish." && flock 9; } || true
    fi
    environment_is_sound || create_environment
    for wanted; do
        part=${wanted%\?}
        if is_installed "$part"; then
            continue
        elif [ "$part" = "$wanted" ]; then
            install_part "$part" || { report_failure "$part" && exit 1; }
        elif ! gave_up_on "$part" && ! install_part "$part"; then
            report_failure "$part"
            touch "$stamps/no-$part" || true
            say "Going on without the $part extra. To try again before tomorrow, delete $stamps/no-$part"
        fi
    done
)
