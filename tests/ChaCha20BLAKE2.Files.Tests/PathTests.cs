using System.Runtime.Versioning;

namespace ChaCha20BLAKE2.Files.Tests;

public sealed class PathTests : IDisposable
{
    private const UnixFileMode OwnerOnly = UnixFileMode.UserRead | UnixFileMode.UserWrite;

    private static readonly byte[] Data = Plaintext((3 * BlockOfChunks) + 1);
    private static readonly EncryptedFileOptions Overwrite = new() { Overwrite = true };

    private readonly DirectoryInfo _folder = Directory.CreateTempSubdirectory("cb2-");

    public PathTests()
    {
        File.WriteAllBytes(At("plain"), Data);
        File.WriteAllBytes(At("sealed"), Encrypt(Data));
    }

    public static bool IsUnix => !OperatingSystem.IsWindows();

    private string[] Names =>
        [.. _folder.GetFileSystemInfos().Select(entry => entry.Name).Order(StringComparer.Ordinal)];

    public void Dispose() => _folder.Delete(recursive: true);

    [Fact]
    public void AFileGoesFromPathToPath()
    {
        string longest = new('n', 255);

        Assert.Equal(Data.Length, EncryptedFile.Encrypt(At("plain"), At(longest), Key));
        Assert.Equal(Data.Length, EncryptedFile.Rekey(At(longest), Key, OtherKey));
        Assert.Equal(Data.Length, EncryptedFile.Verify(At(longest), OtherKey));
        Assert.Equal(Data.Length, EncryptedFile.Decrypt(At(longest), At("back"), OtherKey));

        Same(Data, File.ReadAllBytes(At("back")));
        Assert.Equal(["back", longest, "plain", "sealed"], Names);
    }

    [Fact]
    public async Task AndSoItDoesAsynchronously()
    {
        await EncryptedFile.EncryptAsync(At("plain"), At("a"), Key);
        await EncryptedFile.RekeyAsync(At("a"), Key, OtherKey);
        Assert.Equal(Data.Length, await EncryptedFile.VerifyAsync(At("a"), OtherKey));
        await EncryptedFile.DecryptAsync(At("a"), At("b"), OtherKey);
        await EncryptedFile.EncryptAsync(Upload("b"), At("c"), Key);
        Assert.Equal(Data.Length, await EncryptedFile.VerifyAsync(Upload("c"), Key));
        await EncryptedFile.DecryptAsync(Upload("c"), At("d"), Key);

        Same(Data, File.ReadAllBytes(At("d")));

        WatchedStream Upload(string name) => new(File.ReadAllBytes(At(name))) { AsyncOnly = true };
    }

    [Fact]
    public void AnExistingFileIsReplacedOnlyWithOverwrite()
    {
        File.WriteAllText(At("old"), "old");

        Assert.Throws<IOException>(() => EncryptedFile.Decrypt(At("sealed"), At("old"), Key));
        Assert.Equal("old", File.ReadAllText(At("old")));

        EncryptedFile.Decrypt(At("sealed"), At("old"), Key, Overwrite);
        Same(Data, File.ReadAllBytes(At("old")));
    }

    [Fact]
    public void TwoStreamsOnOneFileAreRefused()
    {
        using (FileStream source = File.Open(At("plain"), FileMode.Open, FileAccess.Read, FileShare.ReadWrite))
        using (FileStream same = File.Open(At("plain"), FileMode.Open, FileAccess.Write, FileShare.ReadWrite))
        {
            Assert.Throws<ArgumentException>("destination", () => EncryptedFile.Encrypt(source, same, Key));
        }

        Same(Data, File.ReadAllBytes(At("plain")));
    }

    [Fact(Skip = "Windows has another limit.", SkipUnless = nameof(IsUnix))]
    public void ANameThatIsTooLongIsRefusedBeforeAnythingIsRead()
    {
        var source = new MemoryStream(Data);

        Assert.Throws<PathTooLongException>(() => EncryptedFile.Encrypt(source, At(new string('n', 256)), Key));

        Assert.Equal(0, source.Position);
    }

    [Fact]
    public void AFileThatAppearsMeanwhileIsNotReplaced()
    {
        var options = new EncryptedFileOptions { Progress = new Reporter(_ => File.WriteAllText(At("new"), "theirs")) };

        Assert.Throws<IOException>(() => EncryptedFile.Encrypt(At("plain"), At("new"), Key, options));

        Assert.Equal("theirs", File.ReadAllText(At("new")));
        Assert.Equal(["new", "plain", "sealed"], Names);
    }

    [Fact]
    public async Task AFailureLeavesEverythingAsItWas()
    {
        byte[] file = File.ReadAllBytes(At("sealed"));
        using var cancellation = new CancellationTokenSource();
        var cancelling = new EncryptedFileOptions { Progress = new Reporter(_ => cancellation.Cancel()) };
        var damaged = new MemoryStream(Flipped(file, file.Length - 1));

        Assert.Throws<EncryptedFileException>(() => EncryptedFile.Decrypt(damaged, At("plain"), Key, Overwrite));
        Assert.Throws<EncryptedFileException>(() => EncryptedFile.Decrypt(At("sealed"), At("new"), OtherKey));
        Assert.Throws<EncryptedFileException>(() => EncryptedFile.Rekey(At("sealed"), OtherKey, Key));
        Assert.Throws<FileNotFoundException>(() => EncryptedFile.Encrypt(At("none"), At("plain"), Key, Overwrite));
        Assert.Throws<FileNotFoundException>(() => EncryptedFile.Rekey(At("none"), Key, OtherKey));
        Assert.Throws<DirectoryNotFoundException>(() => EncryptedFile.Encrypt(At("plain"), At("none/new"), Key));
        Assert.Throws<IOException>(() => EncryptedFile.Encrypt(At("plain"), _folder.FullName, Key, Overwrite));
        await Assert.ThrowsAnyAsync<OperationCanceledException>(
            () => EncryptedFile.RekeyAsync(At("sealed"), Key, OtherKey, cancelling, cancellation.Token));

        Same(Data, File.ReadAllBytes(At("plain")));
        Same(file, File.ReadAllBytes(At("sealed")));
        Assert.Equal(["plain", "sealed"], Names);
    }

    [Fact(Skip = "This needs Unix links.", SkipUnless = nameof(IsUnix))]
    public void TheSourceIsNeverTheDestination()
    {
        File.CreateSymbolicLink(At("link"), "plain");
        Directory.CreateSymbolicLink(At("here"), ".");
        using FileStream open = File.OpenRead(At("plain"));

        foreach (string name in new[] { "plain", "link", "here/plain" })
        {
            Assert.Throws<IOException>(() => EncryptedFile.Encrypt(At("plain"), At(name), Key, Overwrite));
            Assert.Throws<IOException>(() => EncryptedFile.Encrypt(open, At(name), Key, Overwrite));
        }

        Same(Data, File.ReadAllBytes(At("plain")));
    }

    [Fact(Skip = "This needs Unix modes.", SkipUnless = nameof(IsUnix))]
    [UnsupportedOSPlatform("windows")]
    public void PlaintextIsItsOwnersAloneBeforeItsFirstByte()
    {
        File.SetUnixFileMode(At("plain"), OwnerOnly | UnixFileMode.OtherRead);
        var source = new WatchedStream(File.ReadAllBytes(At("sealed")))
        {
            BeforeCall = _ => Assert.Equal(
                OwnerOnly, File.GetUnixFileMode(Assert.Single(Drafts.In(_folder.FullName, Environment.ProcessId)))),
        };

        EncryptedFile.Decrypt(source, At("plain"), Key, Overwrite);

        Assert.Equal(OwnerOnly, File.GetUnixFileMode(At("plain")));
    }

    [Fact(Skip = "This needs Unix links and modes.", SkipUnless = nameof(IsUnix))]
    [UnsupportedOSPlatform("windows")]
    public void ARekeyFollowsALinkAndKeepsTheMode()
    {
        File.SetUnixFileMode(At("sealed"), OwnerOnly | UnixFileMode.GroupWrite);
        File.CreateSymbolicLink(At("link"), "sealed");

        EncryptedFile.Rekey(At("link"), Key, OtherKey);

        Same(Data, Decrypt(File.ReadAllBytes(At("sealed")), OtherKey));
        Assert.Equal("sealed", new FileInfo(At("link")).LinkTarget);
        Assert.Equal(OwnerOnly | UnixFileMode.GroupWrite, File.GetUnixFileMode(At("sealed")));
    }

    private string At(string name) => Path.Combine(_folder.FullName, name);
}
