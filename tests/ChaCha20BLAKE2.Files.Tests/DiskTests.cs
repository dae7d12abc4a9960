using System.Diagnostics;
using System.Globalization;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Versioning;
using Shared;

namespace ChaCha20BLAKE2.Files.Tests;

/// <summary>Which file a path leads to, and what happens when others use that file too.</summary>
public sealed class DiskTests : IDisposable
{
    private static readonly byte[] Data = Plaintext(50_000);
    private static readonly EncryptedFileOptions Overwrite = new() { Overwrite = true };

    private readonly DirectoryInfo _folder = Directory.CreateTempSubdirectory("cb2-");

    public DiskTests()
    {
        File.WriteAllBytes(At("plain"), Data);
        File.WriteAllBytes(At("sealed"), Encrypt(Data));
    }

    public static bool IsUnix => !OperatingSystem.IsWindows();

    public static bool IsWindows => OperatingSystem.IsWindows();

    public static bool IsLinux => OperatingSystem.IsLinux();

    public void Dispose() => _folder.Delete(recursive: true);

    [Fact]
    public void NoCallGoesToAPrivateLayerOfTheRuntime()
    {
        const BindingFlags All = BindingFlags.Static | BindingFlags.NonPublic | BindingFlags.Public;

        IEnumerable<string> libraries = typeof(EncryptedFile).Assembly.GetTypes()
            .Where(type => type.Namespace is nameof(Shared) or nameof(ChaCha20BLAKE2))
            .SelectMany(type => type.GetMethods(All))
            .Select(method => method.GetCustomAttribute<DllImportAttribute>()?.Value);

        Assert.Equal(["kernel32", "libc", "libsodium"], libraries.OfType<string>().Distinct().Order());
    }

    [Theory(Skip = "This needs Linux's stat.", SkipUnless = nameof(IsLinux))]
    [InlineData("plain")]
    [InlineData(".")]
    [InlineData("/dev/null")]
    public void TheSystemsStructureHasTheLayoutThatWeRead(string name)
    {
        using Process stat = Process.Start(
            new ProcessStartInfo("stat", ["-c", "%f %Hd %Ld %i %u %g", At(name)]) { RedirectStandardOutput = true });
        string[] fields = stat.StandardOutput.ReadToEnd().Split();
        Assert.SkipWhen(fields[1].Contains('?'), "This needs the stat of coreutils 9.");

        var type = (FileType)(Convert.ToInt32(fields[0], 16) & 0xF000);
        Assert.Equal(
            new UnixStatus(new(type, Number(1) | (Number(2) << 32), Number(3)), ((int)Number(4), (int)Number(5))),
            UnixStatus.Of(At(name)));

        long Number(int field) => (long)ulong.Parse(fields[field], CultureInfo.InvariantCulture);
    }

    [Fact(Skip = "This needs Unix links.", SkipUnless = nameof(IsUnix))]
    public void OnAnUnknownSystemNamesStillGuardFilesAndDevices()
    {
        File.CreateSymbolicLink(At("link"), "plain");

        Assert.True(FileIdentity.ByName(At("link")).CollidesWith(FileIdentity.ByName(At("plain"))));
        Assert.False(FileIdentity.ByName(At("sealed")).CollidesWith(FileIdentity.ByName(At("plain"))));
        Assert.Equal(FileType.BlockDevice, FileIdentity.ByName("/dev/null").Type);
        Assert.Equal(FileType.Directory, FileIdentity.ByName(At(".")).Type);
        Assert.Equal(FileType.Missing, FileIdentity.ByName(At("none")).Type);
    }

    [Fact(Skip = "Windows takes it for the parent of the link.", SkipUnless = nameof(IsUnix))]
    public void TheParentOfALinkIsThatOfItsTarget()
    {
        Directory.CreateSymbolicLink(At("link"), _folder.CreateSubdirectory("a/b").FullName);
        File.WriteAllText(At("a/plain"), "inner");

        EncryptedFile.Encrypt(At("link/../plain"), At("link/../sealed"), Key, Overwrite);
        EncryptedFile.Rekey(At("link/../sealed"), Key, OtherKey);

        Assert.Equal("inner"u8, Decrypt(File.ReadAllBytes(At("a/sealed")), OtherKey));
        Same(Data, Decrypt(File.ReadAllBytes(At("sealed"))));
        Assert.Throws<DirectoryNotFoundException>(
            () => EncryptedFile.Encrypt(At("plain"), At("none/../sealed"), Key, Overwrite));
    }

    [Fact(Skip = "Windows can store such a name.", SkipUnless = nameof(IsUnix))]
    public void ANameThatIsNotUnicodeIsRefused()
    {
        Assert.Throws<IOException>(() => EncryptedFile.Encrypt(At("plain"), At("caf\uD800"), Key));

        Assert.Equal(2, _folder.GetFiles().Length);
    }

    [Fact]
    public void OfTwoWritersToOneNewNameExactlyOneSucceeds()
    {
        for (int round = 0; round < 300; round++)
        {
            string path = At($"new{round}");
            int ready = 0, winners = 0, winner = -1;
            Thread[] writers = [new(() => Write(0)), new(() => Write(1))];

            Array.ForEach(writers, writer => writer.Start());
            Array.ForEach(writers, writer => writer.Join());

            Assert.Equal(1, winners);
            Assert.Equal([(byte)winner], File.ReadAllBytes(path));

            void Write(int writer)
            {
                try
                {
                    using var file = new OutputFile(path, overwrite: false, ownerOnly: false, default);
                    file.Stream.Write([(byte)writer]);
                    Interlocked.Increment(ref ready);
                    SpinWait.SpinUntil(() => Volatile.Read(ref ready) == 2, TimeSpan.FromSeconds(10));
                    file.Place();
                    Interlocked.Increment(ref winners);
                    winner = writer;
                }
                catch (IOException)
                {
                    // The other was first.
                }
            }
        }
    }

    [Fact(Skip = "Windows lets nobody replace a file that is being read.", SkipUnless = nameof(IsUnix))]
    public void OfTwoRekeysAtOnceExactlyOneSucceeds()
    {
        int pairs = int.Parse(Environment.GetEnvironmentVariable("RACES") ?? "300", CultureInfo.InvariantCulture);
        FileSecret[] keys = [OtherKey, FileSecret.FromKey(Plaintext(32))];
        byte[] stored = Encrypt([7]);
        using var together = new Barrier(2);
        var options = new EncryptedFileOptions { Progress = new Reporter(_ => together.SignalAndWait(Patience)) };
        for (int pair = 0; pair < pairs; pair++)
        {
            File.WriteAllBytes(At("sealed"), stored);
            var failures = new Exception[2];
            Thread[] racers = [new(() => Race(0)), new(() => Race(1))];

            Array.ForEach(racers, racer => racer.Start());
            Array.ForEach(racers, racer => racer.Join());

            Assert.IsType<IOException>(Assert.Single(failures, failure => failure is not null));
            Assert.Equal([7], Decrypt(File.ReadAllBytes(At("sealed")), keys[Array.IndexOf(failures, null)]));
            Assert.Equal(2, _folder.GetFiles().Length);

            void Race(int racer) =>
                failures[racer] = Record.Exception(() => EncryptedFile.Rekey(At("sealed"), Key, keys[racer], options));
        }
    }

    [Theory(Skip = "Windows lets nobody change a file that is being read.", SkipUnless = nameof(IsUnix))]
    [InlineData("replaced")]
    [InlineData("rewritten")]
    [InlineData("deleted")]
    public void ARekeyLeavesAFileThatChangedMeanwhile(string change)
    {
        byte[] theirs = Encrypt(Data);
        File.SetLastWriteTimeUtc(At("sealed"), DateTime.UnixEpoch);
        var options = new EncryptedFileOptions { Progress = new Reporter(_ => Change()) };

        IOException refusal =
            Assert.Throws<IOException>(() => EncryptedFile.Rekey(At("sealed"), Key, OtherKey, options));

        Assert.Contains("changed", refusal.Message);
        Assert.Equal(change == "deleted" ? [] : [theirs], _folder.GetFiles().Where(file => file.Name != "plain")
            .Select(file => File.ReadAllBytes(file.FullName)));

        void Change()
        {
            if (change != "rewritten")
            {
                File.Delete(At("sealed"));
            }

            if (change != "deleted")
            {
                File.WriteAllBytes(At("sealed"), theirs);
            }
        }
    }

    [Fact(Skip = "Locks are advisory only on Unix.", SkipUnless = nameof(IsUnix))]
    public async Task AnAdvisoryLockIsNoObstacle()
    {
        using FileStream locked = File.Open(At("sealed"), FileMode.Open, FileAccess.Read, FileShare.None);

        Assert.Equal(Data.Length, EncryptedFile.Verify(At("sealed"), Key));
        Assert.Equal(Data.Length, await EncryptedFile.RekeyAsync(At("sealed"), Key, OtherKey));
    }

    [Fact(Skip = "This needs /dev/fd.", SkipUnless = nameof(IsUnix))]
    public void ADescriptorIsWrittenToAndItsFileIsNotReplaced()
    {
        using (var log = new FileStream(At("log"), FileMode.CreateNew, FileAccess.Write, FileShare.Read, 0))
        {
            log.Write("old"u8);
            EncryptedFile.Decrypt(At("sealed"), $"/dev/fd/{log.SafeFileHandle.DangerousGetHandle()}", Key, Overwrite);
        }

        Same([.. "old"u8, .. Data], File.ReadAllBytes(At("log")));
    }

    [Theory(Skip = "This needs Windows.", SkipUnless = nameof(IsWindows))]
    [InlineData(@"\\?\")]
    [InlineData(@"\\.\")]
    public void OnWindowsAFileIsTheSameUnderEveryPrefix(string prefix)
    {
        Assert.Throws<IOException>(() => EncryptedFile.Encrypt(At("plain"), prefix + At("plain"), Key, Overwrite));
        Assert.Throws<IOException>(() => EncryptedFile.Decrypt(At("sealed"), prefix + At("plain"), Key));

        Assert.Equal(FileIdentity.Of(At("plain")), FileIdentity.Of(prefix + At("PLAIN")));
        Assert.Equal(FileType.CharacterDevice, FileIdentity.Of("NUL").Type);
    }

    [Fact(Skip = "This needs Windows.", SkipUnless = nameof(IsWindows))]
    [SupportedOSPlatform("windows")]
    public void OnWindowsAFileWithoutAnIdIsKnownByItsFinalName()
    {
        Assert.True(Of(At("plain")).CollidesWith(Of(@"\\.\" + At("PLAIN"))));
        Assert.False(Of(At("plain")).CollidesWith(Of(At("sealed"))));

        static FileIdentity Of(string path)
        {
            using FileStream file = File.OpenRead(path);
            return WindowsFileSystem.ByFinalName(file.SafeFileHandle)!.Value;
        }
    }

    private string At(string name) => Path.Combine(_folder.FullName, name);
}
