# shellcheck shell=bash
# What the scripts share: installing packages, and building. Source it.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034
build=${VOXPHYS_BUILD:-$root/build}
jobs=${VOXPHYS_JOBS:-$(getconf _NPROCESSORS_ONLN)}

# shellcheck disable=SC2034 # Each script uses those it needs.
{
    demo_packages=(gcc g++ libc6-dev cmake ninja-build pkg-config python3 python3-glad libcglm-dev libsdl2-dev
        libassimp-dev libtinygltf-dev libdraco-dev libstb-dev libtinyexr-dev libjson-c-dev
        libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri)
    test_packages=("${demo_packages[@]}" libcmocka-dev libglfw3-dev glslang-tools xvfb xauth xdotool libbullet-dev)
    sanitizer_packages=(clang llvm libclang-rt-dev)
    lint_packages=(git clang-format clang-tidy shellcheck gcc-mingw-w64-x86-64-posix)
    package_packages=(git clang dpkg-dev file gcc-mingw-w64-x86-64-posix)
    windows_packages=(gcc-mingw-w64-x86-64-posix wine wine64)
}

say() {
    printf '== %s\n' "$*" >&2
}

die() {
    printf '%s: %s\n' "$(basename "$0")" "$*" >&2
    exit 1
}

# Shows a command's output only if it fails. The output is left in the file `log`.
quietly() {
    if ! "$@" >log 2>&1; then
        cat log >&2
        die "failed: $*"
    fi
}

# Prints the comment at the top of the script.
show_help() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" | grep -v '^shellcheck'
    exit 0
}

# Installs those of the Debian packages that are missing, saying so first. Other systems get the list.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "This is not Debian or Ubuntu, so nothing is installed. The build needs your system's equivalents of: $*"
        return
    fi
    local installed package missing=() as_root=()
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n')
    for package in "$@"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "packages are missing; as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq >&2 || say "The package lists could not all be updated; trying with the old ones"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
        die "apt-get failed; install these and run this again: ${missing[*]}"
}

# configure FOLDER [CMAKE ARGUMENT...]. A folder that is already configured keeps its generator.
configure() {
    local folder=$1 generator=()
    shift
    if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -S "$root" -B "$folder" "${generator[@]}" "$@" >&2
}

# compile FOLDER [TARGET...]
compile() {
    local folder=$1
    shift
    cmake --build "$folder" --parallel "$jobs" ${1:+--target "$@"} >&2
}

# Sets up a clang build under AddressSanitizer and UBSan, in which any report or broken invariant is fatal.
configure_sanitized() {
    local folder=$1 more_sanitizers=$2
    shift 2
    configure "$folder" -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None -DVOXPHYS_WERROR=ON \
        -DVOXPHYS_VALIDATE=ON -DCMAKE_DISABLE_FIND_PACKAGE_Bullet=ON "$@" \
        "-DCMAKE_C_FLAGS=-O1 -gline-tables-only -fno-sanitize-recover=all -fsanitize=address,undefined$more_sanitizers"
}
