using System.Diagnostics;

namespace ChaCha20BLAKE2.Files.Tests;

/// <summary>An asynchronous call that is cancelled returns, whatever it was waiting for.</summary>
public sealed class StallTests : IDisposable
{
    private static readonly byte[] Data = Plaintext(600_000);

    private readonly DirectoryInfo _folder = Directory.CreateTempSubdirectory("cb2-");

    public static bool IsLinux => OperatingSystem.IsLinux();

    public void Dispose() => _folder.Delete(recursive: true);

    [Theory(Skip = "This needs Linux's named pipes.", SkipUnless = nameof(IsLinux))]
    [InlineData("pipe", "new", false)]
    [InlineData("pipe", "new", true)]
    [InlineData("plain", "pipe", false)]
    [InlineData("plain", "pipe", true)]
    public async Task ANamedPipeThatStallsIsGivenUp(string source, string destination, bool hasPeer)
    {
        MakeFiles();
        using FileStream peer =
            hasPeer ? new(At("pipe"), FileMode.Open, FileAccess.ReadWrite, FileShare.ReadWrite) : null;
        using var cancellation = new CancellationTokenSource(200);

        Task call = EncryptedFile.EncryptAsync(At(source), At(destination), Key, null, cancellation.Token);

        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => call.WaitAsync(TimeSpan.FromSeconds(30)));
        Assert.Equal(["pipe", "plain"], _folder.GetFiles().Select(file => file.Name).Order());
    }

    [Theory(Skip = "This needs Linux's named pipes.", SkipUnless = nameof(IsLinux))]
    [InlineData(0, 200)]
    [InlineData(200, 0)]
    public async Task ANamedPipeWaitsForALatePeer(int readerDelay, int writerDelay)
    {
        MakeFiles();

        await Task.WhenAll(
            Later(readerDelay, () => EncryptedFile.DecryptAsync(At("pipe"), At("copy"), Key)),
            Later(writerDelay, () => EncryptedFile.EncryptAsync(At("plain"), At("pipe"), Key))).WaitAsync(Patience);

        Same(Data, File.ReadAllBytes(At("copy")));

        static async Task Later(int delay, Func<Task> call)
        {
            await Task.Delay(delay);
            await call();
        }
    }

    [Fact]
    public async Task APromptIsGivenUpAndItsAnswerServesTheNextCall()
    {
        using var answered = new ManualResetEventSlim();
        using var cancellation = new CancellationTokenSource();
        int prompts = 0;
        using var secret = FileSecret.FromPrompt(() =>
        {
            prompts++;
            cancellation.Cancel();
            answered.Wait(Patience);
            return "late";
        });
        var file = new MemoryStream();

        Task first = EncryptedFile.EncryptAsync(Stream.Null, Stream.Null, secret, Cheap, cancellation.Token);
        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => first.WaitAsync(TimeSpan.FromSeconds(30)));
        Task second = EncryptedFile.EncryptAsync(new MemoryStream([7]), file, secret, Cheap);
        answered.Set();
        await second;

        Assert.Equal([7], Decrypt(file.ToArray(), FileSecret.FromPassphrase("late")));
        Assert.Equal(1, prompts);
    }

    private void MakeFiles()
    {
        File.WriteAllBytes(At("plain"), Data);
        using Process maker = Process.Start("mkfifo", [At("pipe")]);
        maker.WaitForExit();
    }

    private string At(string name) => Path.Combine(_folder.FullName, name);
}
