# Sourced by every proof. It starts in an empty folder of its own, outside the checkout.
set -euo pipefail
trap 'echo "${BASH_SOURCE[0]##*/}, line $LINENO, failed: $BASH_COMMAND" >&2' ERR
set -E

checkout=$(realpath "$(dirname "$0")/../..")
feed=${work:?Start proofs with .ci/prove}/feed
# conda-forge's glibc 2.28, which is RHEL 8's. The proof named packages installs it, where it can.
old_system=$work/glibc
sysroot=$old_system/x86_64-conda-linux-gnu/sysroot
version=$(sed -n 's|.*<Version>\(.*\)</Version>.*|\1|p' "$checkout/nuget/Package.props")
mapfile -t libraries < <(grep -L PackAsTool "$checkout"/src/*/*.csproj | xargs -d '\n' basename -s .csproj)
cd "$(mktemp -d -p "$work")"

skip() {
    echo "Skipped: $1"
    exit 77
}

need() {
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed."
    done
}

# quietly COMMAND...: shows the output only if the command fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { echo "$output"; return 1; }
}

# expect PATTERN COMMAND...: the command must succeed, and print a line that matches.
expect() {
    local output status=0
    output=$("${@:2}") || status=$?
    echo "$output"
    ((status == 0)) && grep -qE "$1" <<<"$output"
}

# Projects below this folder see the feed. The feed has a package cache of its own, so that no older build of the
# same version can stand in for it.
use_feed() {
    export NUGET_PACKAGES=$feed.cache
    echo '<configuration />' >nuget.config
    quietly dotnet nuget add source "$feed" --name chacha20 --configfile nuget.config
}

# pack SOURCE FEED. The time of the commit goes on the files inside the packages, in place of the time of the build.
pack() {
    local options=()
    [[ ! -d $sysroot ]] || options=("-p:SysRoot=$sysroot")
    SOURCE_DATE_EPOCH=$(git -C "$1" log -1 --format=%ct) quietly dotnet pack "$1/nuget" -o "$2" "${options[@]}"
}

# copy_project FOLDER: copies a project here, and turns its project references into packages from the feed.
copy_project() {
    git -C "$checkout" ls-files -z --cached --others --exclude-standard "$1" .editorconfig 'Directory.*.props' |
        (cd "$checkout" && xargs -0 cp --parents -t "$OLDPWD")
    local package="PackageReference Include=\"\1\" VersionOverride=\"$version\""
    sed -i -E "s|ProjectReference Include=\".*/(.*)\.csproj\"|$package|" "$1"/*.csproj
}

# built_tests PROJECT: its path without ".dll". Proofs run side by side, so none of them builds in the checkout.
built_tests() {
    local path=$checkout/tests/$1/bin/Release/net10.0/$1
    [[ -e $path.dll ]] || { echo "Run 'dotnet build -c Release' first." >&2; return 1; }
    echo "$path"
}

# install_runtime FOLDER FRAMEWORK PACK: lays out one version's folder of a runtime pack as an installation.
install_runtime() {
    local framework=$1/shared/$2/${3##*/} resolver=$1/host/fxr/${3##*/}
    mkdir -p "$framework" "$resolver"
    find "$3/runtimes" -type f -exec cp -t "$framework" {} + -name 'libhostfxr.*' -exec cp -t "$resolver" {} +
    cp "$(command -v dotnet)" "$1"
}

# check_disk DOTNET FILE-TESTS: the tests of paths and of the disk, on that runtime.
check_disk() {
    expect 'Total: [1-9].* Errors: 0, Failed: 0,' "$1" exec --roll-forward Major "$2" -noColor \
        -class '*.DiskTests' -class '*.PathTests' -class '*.DiskFaultTests'
}

install_tool() {
    NUGET_PACKAGES=$feed.cache quietly dotnet tool install "$1" --source "$feed" --tool-path tools
    PATH=$PWD/tools:$PATH
}

# Makes original.bin, of several groups of chunks and a tail, and by-tool.cb2 from it under tool.key.
encrypt_with_tool() {
    head -c 3000001 /dev/urandom >original.bin
    chacha20 keygen -o tool.key
    chacha20 encrypt original.bin -o by-tool.cb2 --key-file tool.key
}
