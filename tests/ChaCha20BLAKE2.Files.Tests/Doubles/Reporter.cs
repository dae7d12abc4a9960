namespace ChaCha20BLAKE2.Files.Tests;

/// <summary>Unlike <see cref="Progress{T}"/>, this runs its callback at once.</summary>
public sealed class Reporter(Action<long> report) : IProgress<long>
{
    public void Report(long value) => report(value);
}
