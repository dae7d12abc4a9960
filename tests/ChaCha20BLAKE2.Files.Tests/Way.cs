namespace ChaCha20BLAKE2.Files.Tests;

/// <summary>The public ways from one stream to another. What holds for one must hold for all.</summary>
public enum Way
{
    OneCall,
    OneCallAsync,
    Stream,
    StreamAsync,
}

public static class Ways
{
    private const int OddSize = 50_001;

    public static Way[] All { get; } = Enum.GetValues<Way>();

    public static bool IsAsync(this Way way) => way is Way.OneCallAsync or Way.StreamAsync;

    public static async Task Encrypt(
        this Way way,
        Stream source,
        Stream destination,
        EncryptedFileOptions options = null,
        CancellationToken token = default)
    {
        if (way == Way.OneCall)
        {
            EncryptedFile.Encrypt(source, destination, Key, options, token);
        }
        else if (way == Way.OneCallAsync)
        {
            await EncryptedFile.EncryptAsync(source, destination, Key, options, token);
        }
        else if (way == Way.Stream)
        {
            using var writer = new EncryptingStream(destination, Key, options);
            source.CopyTo(writer, OddSize);
            writer.Complete();
        }
        else
        {
            await using var writer = new EncryptingStream(destination, Key, options);
            await source.CopyToAsync(writer, OddSize, token);
            await writer.CompleteAsync(token);
        }
    }

    public static async Task Decrypt(
        this Way way,
        Stream source,
        Stream destination,
        EncryptedFileOptions options = null,
        CancellationToken token = default)
    {
        if (way == Way.OneCall)
        {
            EncryptedFile.Decrypt(source, destination, Key, options, token);
        }
        else if (way == Way.OneCallAsync)
        {
            await EncryptedFile.DecryptAsync(source, destination, Key, options, token);
        }
        else if (way == Way.Stream)
        {
            using var reader = DecryptingStream.Open(source, Key, options);
            reader.CopyTo(destination, OddSize);
        }
        else
        {
            await using DecryptingStream reader = await DecryptingStream.OpenAsync(source, Key, options, false, token);
            await reader.CopyToAsync(destination, OddSize, token);
        }
    }
}
