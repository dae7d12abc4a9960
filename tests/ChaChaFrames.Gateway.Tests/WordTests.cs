using static ChaChaFrames.Gateway.Tests.Workbench;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>Shared with chacha20: how words become options, and how a file is found and replaced.</summary>
public sealed class WordTests : IDisposable
{
    private const string WithoutPowers =
        "[ $(id -u) != 0 ] || set -- setpriv --bounding-set -all --inh-caps -all \"$@\"";

    private readonly Workbench _bench = new();

    public void Dispose() => _bench.Dispose();

    [Theory]
    [InlineData($"decode {Files} --state </dev/null", "--state needs a value")]
    [InlineData("decode capture --state --devices devices.json", "--state needs a value")]
    [InlineData($"decdoe capture {Files}", "no command 'decdoe'")]
    public async Task TheRealMistakeIsNamed(string line, string words) =>
        await _bench.Script($"\"$@\" {line}").ExitsAsync(2, words);

    [Fact]
    public async Task AFlagNeverTakesTheNextWord() =>
        await _bench.Script("\"$@\" header --force true --devices devices.json --number 1 --output keys.h")
            .ExitsAsync(2, "'true'");

    [Fact]
    public async Task AFolderWhoseParentIsClosedWorksAsItDoesForCat() => await _bench.Script(
        $"""
        mkdir -p top/in; cp devices.json top/in; top=$PWD/top; cd top/in; trap 'chmod 700 $top' EXIT; chmod 0 $top
        {WithoutPowers}
        "$@" add-device new --devices devices.json && grep -q '"new"' devices.json && "$@" decode {Files} </dev/null
        """,
        "setpriv").ExitsAsync(0);

    [Theory]
    [InlineData("add-device new --devices devices.json", 3, "OpenSSL")]
    [InlineData("add-device --help", 0, null)]
    [InlineData($"decode {Files} </dev/null", 0, null)]
    public async Task WithoutOpenSslWhatNeedsItSaysSo(string line, int code, string? words)
    {
        Assert.SkipUnless(OperatingSystem.IsLinux(), "Elsewhere .NET does not use it.");

        await _bench.Script($"""
            mkdir lib; for version in 4 3 1.1 1.0.2 1.0.0 10; do : >lib/libssl.so.$version; done
            LD_LIBRARY_PATH=$PWD/lib "$@" {line}
            """).ExitsAsync(code, words);
    }

    [Fact]
    public async Task RootAddsADeviceAndTheFileStaysItsOwners()
    {
        Assert.SkipUnless(OperatingSystem.IsLinux() && Environment.IsPrivilegedProcess, "This needs root on Linux.");

        await _bench.Script("""
            chown 1234:5678 devices.json && "$@" add-device new --devices devices.json &&
            test "$(stat -c '%u:%g %a' devices.json)" = '1234:5678 600'
            """).ExitsAsync(0);
    }
}
