# Sourced by run and prove: runs steps, and adds up their results.

export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
# Results are read from English, plain output. No build server outlives the script.
export DOTNET_CLI_UI_LANGUAGE=en MSBUILDTERMINALLOGGER=off MSBUILDDISABLENODEREUSE=1

passed=0 failed=0 skipped=0
failures=()
work=$(mktemp -d)
trap 'dotnet build-server shutdown >/dev/null; rm -rf "$work"' EXIT

# attempt NAME COMMAND...: shows the command's output, keeps it in $work/output, and returns its exit code.
attempt() {
    local name=$1 start=$SECONDS status
    shift
    echo "== $name"
    timeout --foreground 600 "$@" </dev/null >"$work/output" 2>&1
    status=$?
    cat "$work/output"
    echo "== $name: exit code $status after $((SECONDS - start)) s"
    return $status
}

record_failure() {
    failed=$((failed + ${2:-1}))
    failures+=("$1")
    return 1
}

# step NAME COMMAND...: one result. Exit code 77 is a skip.
step() {
    attempt "$@"
    case $? in
        0) passed=$((passed + 1)) ;;
        77) skipped=$((skipped + 1)) ;;
        *) record_failure "$1" ;;
    esac
}

# test_step NAME COMMAND...: as many results as the summaries of `dotnet test` count.
test_step() {
    attempt "$@"
    local status=$? bad good left
    read -r bad good left < <(grep -oE 'Failed: +[0-9]+, Passed: +[0-9]+, Skipped: +[0-9]+' "$work/output" |
        awk '{ bad += $2; good += $4; left += $6 } END { print bad + 0, good + 0, left + 0 }')
    passed=$((passed + good)) skipped=$((skipped + left))
    # A crash, or a filter that matches nothing, leaves no failed test to count.
    if ((status != 0 || bad > 0 || good == 0)); then
        record_failure "$1" $((bad > 0 ? bad : 1))
    fi
}

# prove [NAME...]: builds the packages, then runs the named scripts of .ci/proofs, or all of them.
prove() {
    (($#)) || set -- examples migration tools clone native-aot browser arm64
    step "proof: packages" env work="$work" .ci/proofs/packages || return
    for proof; do
        step "proof: $proof" env work="$work" ".ci/proofs/$proof"
    done
}

finish() {
    for name in "${failures[@]}"; do
        echo "FAILED: $name"
    done
    echo "$passed passed, $failed failed, $skipped skipped"
    exit $((failed > 0))
}
