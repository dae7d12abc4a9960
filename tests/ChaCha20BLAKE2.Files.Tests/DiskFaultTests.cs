using System.Globalization;
using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace ChaCha20BLAKE2.Files.Tests;

/// <summary>Seeded faults at seeded moments. The tool's tests add real kills.</summary>
public sealed class DiskFaultTests : IDisposable
{
    private static readonly int Faults =
        int.Parse(Environment.GetEnvironmentVariable("FAULTS") ?? "1000", CultureInfo.InvariantCulture);

    private static readonly byte[] Data = Plaintext((2 * BlockOfChunks) + 1000);
    private static readonly byte[] Sealed = Encrypt(Data);
    private static readonly byte[] Theirs = Encrypt(Plaintext(100));

    private readonly DirectoryInfo _folder = Directory.CreateTempSubdirectory("cb2-");

    private enum Fault
    {
        /// <summary>The target is judged as it stands at that moment, which is what a kill would leave.</summary>
        Kill,
        Cancel,
        FullDisk,
        FailedWrite,
        FailedRead,
        SecondWriter,
    }

    private enum Call
    {
        Encrypt,
        Decrypt,
        Rekey,
    }

    private string Source => Path.Combine(_folder.FullName, "source");

    private string Target => Path.Combine(_folder.FullName, "target");

    public void Dispose() => _folder.Delete(recursive: true);

    [Fact]
    public async Task EveryTargetIsOldOrWholeAndNew()
    {
        Assert.SkipUnless(OperatingSystem.IsLinux(), "This needs /proc and /dev/full.");
        HashSet<(Fault, Call)> stopped = [];
        for (int seed = 0; seed < Faults; seed++)
        {
            var random = new Random(seed);
            (Fault fault, Call call) = ((Fault)(seed % 6), (Call)(seed / 6 % 3));
            if (!await RunAsync(fault, call, random))
            {
                stopped.Add((fault, call));
            }
        }

        // Every fault but the imagined kill has really stopped every call.
        Assert.Equal(5 * 3, stopped.Count);
    }

    [DllImport("libc", EntryPoint = "dup2")]
    private static extern int Duplicate(SafeFileHandle from, int to);

    /// <returns>Whether the call succeeded all the same.</returns>
    private async Task<bool> RunAsync(Fault fault, Call call, Random random)
    {
        byte[] expected = call == Call.Rekey ? Sealed : random.Next(2) == 0 ? [1, 2, 3] : null;
        File.Delete(Target);
        File.WriteAllBytes(Source, call == Call.Encrypt ? Data : Sealed);
        if (expected is not null)
        {
            File.WriteAllBytes(Target, expected);
        }

        using var cancellation = new CancellationTokenSource();
        int moment = random.Next(Data.Length);
        bool struck = false;
        var options = new EncryptedFileOptions
        {
            Overwrite = expected is not null,
            MaxDegreeOfParallelism = random.Next(1, 4),
            Progress = new Reporter(done =>
            {
                if (!struck && done > moment)
                {
                    struck = true;
                    Strike();
                }
            }),
        };

        Exception failure =
            await Record.ExceptionAsync(() => Start(call, random.Next(2) == 0, options, cancellation.Token));

        Assert.True(struck);
        Assert.Empty(_folder.GetFiles("*.tmp"));
        if (failure is null)
        {
            byte[] target = File.ReadAllBytes(Target);
            Same(Data, call == Call.Decrypt ? target : Decrypt(target, OtherKey));
            Assert.False(fault == Fault.SecondWriter && (call == Call.Rekey || !options.Overwrite));
            return true;
        }

        Assert.True(failure is IOException or OperationCanceledException or UnauthorizedAccessException, $"{failure}");
        Assert.DoesNotContain(".tmp", failure.Message);
        AssertTargetIsAsExpected();
        return false;

        void AssertTargetIsAsExpected() =>
            Assert.True(File.Exists(Target) ? File.ReadAllBytes(Target).SequenceEqual(expected) : expected is null);

        void Strike()
        {
            switch (fault)
            {
                case Fault.Kill:
                    AssertTargetIsAsExpected();
                    break;
                case Fault.Cancel:
                    cancellation.Cancel();
                    break;
                case Fault.FullDisk or Fault.FailedWrite when !IsLastReport():
                    Swap(Drafts.In(_folder.FullName, Environment.ProcessId).Single(), fault == Fault.FullDisk);
                    break;
                case Fault.FailedRead:
                    Swap(DescriptorOf(call == Call.Rekey ? Target : Source), writes: true);
                    break;
                case Fault.SecondWriter:
                    EncryptedFile.Decrypt(new MemoryStream(Theirs), Target, Key, new() { Overwrite = true });
                    expected = Plaintext(100);
                    break;
            }
        }

        bool IsLastReport() => moment >= 2 * BlockOfChunks;
    }

    private Task<long> Start(Call call, bool async, EncryptedFileOptions options, CancellationToken token) =>
        (call, async) switch
        {
            (Call.Encrypt, true) => EncryptedFile.EncryptAsync(Source, Target, OtherKey, options, token),
            (Call.Decrypt, true) => EncryptedFile.DecryptAsync(Source, Target, Key, options, token),
            (Call.Rekey, true) => EncryptedFile.RekeyAsync(Target, Key, OtherKey, options, token),
            (Call.Encrypt, _) => Task.FromResult(EncryptedFile.Encrypt(Source, Target, OtherKey, options, token)),
            (Call.Decrypt, _) => Task.FromResult(EncryptedFile.Decrypt(Source, Target, Key, options, token)),
            _ => Task.FromResult(EncryptedFile.Rekey(Target, Key, OtherKey, options, token)),
        };

    private static string DescriptorOf(string file) =>
        Directory.GetFiles("/proc/self/fd").Single(descriptor => new FileInfo(descriptor).LinkTarget == file);

    /// <summary>Puts a device behind the descriptor of one of our files, so that the system itself fails.</summary>
    private static void Swap(string descriptor, bool writes)
    {
        using SafeFileHandle failing = File.OpenHandle(
            "/dev/full", FileMode.Open, writes ? FileAccess.Write : FileAccess.Read, FileShare.ReadWrite);
        Assert.True(Duplicate(failing, int.Parse(Path.GetFileName(descriptor), CultureInfo.InvariantCulture)) >= 0);
    }
}
