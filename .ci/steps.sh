# Sourced by run and prove: runs steps, and adds up their results.

export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
# Results are read from English, plain output. No build server outlives the script.
export DOTNET_CLI_UI_LANGUAGE=en MSBUILDTERMINALLOGGER=off MSBUILDDISABLENODEREUSE=1
# Most processes here end before profiling them pays.
export DOTNET_TieredPGO=0
# So that the widest kernels are tested on every CPU that has them.
export DOTNET_PreferredVectorBitWidth=512

# With these set, the tests that read them cannot skip.
if [[ -d ../shared ]]; then
    WYCHEPROOF_DIR=$(realpath ../shared/wycheproof) AGE_TESTKIT_DIR=$(realpath ../shared/age-testkit)
    export WYCHEPROOF_DIR AGE_TESTKIT_DIR
fi

work=$(mktemp -d)
trap 'wait; dotnet build-server shutdown >/dev/null; rm -rf "$work"' EXIT

# attempt NAME COMMAND...: shows the command's output, keeps it in the file $output, and returns its exit code.
attempt() {
    local name=$1 start=$SECONDS status
    shift
    output=$(mktemp -p "$work")
    timeout --foreground 900 "$@" </dev/null >"$output" 2>&1
    status=$?
    {
        flock 3
        echo "== $name"
        cat "$output"
        echo "== $name: exit code $status after $((SECONDS - start)) s, at $SECONDS s"
    } 3>"$work/screen"
    return $status
}

# record PASSED FAILED SKIPPED NAME. Results go to a file, since steps may run in the background.
record() {
    echo "$@" >>"$work/results"
    (($2 == 0))
}

# step NAME COMMAND...: one result. Exit code 77 is a skip.
step() {
    attempt "$@"
    case $? in
        0) record 1 0 0 "$1" ;;
        77) record 0 0 1 "$1" ;;
        *) record 0 1 0 "$1" ;;
    esac
}

# test_step NAME COMMAND...: as many results as the summary of `dotnet test` counts.
test_step() {
    attempt "$@"
    local status=$? bad good left
    read -r bad good left < <(awk '/^  [a-z]+: [0-9]+$/ { count[$1] = $2 }
        END { print count["failed:"] + 0, count["succeeded:"] + 0, count["skipped:"] + 0 }' "$output")
    # A crash, or a filter that matches nothing, leaves no failed test to count.
    record "$good" $((bad == 0 && (status != 0 || good == 0) ? 1 : bad)) "$left" "$1"
}

# later COMMAND...: runs it in the background, once fewer than three others are.
later() {
    while (($(jobs -pr | wc -l) >= 3)); do
        wait -n
    done
    "$@" &
}

# proof NAME: runs a script of .ci/proofs. All others need the one named packages to have run.
proof() {
    step "proof: $1" env work="$work" ".ci/proofs/$1"
}

finish() {
    wait
    awk '{ passed += $1; failed += $2; skipped += $3 }
        $2 { print "FAILED: " substr($0, length($1 $2 $3) + 4) }
        END { print passed " passed, " failed " failed, " skipped " skipped"; exit failed > 0 }' "$work/results"
    exit
}
