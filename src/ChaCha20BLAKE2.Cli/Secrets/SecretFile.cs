using System.Buffers;
using System.Security.Cryptography;

namespace ChaCha20BLAKE2.Cli.Secrets;

/// <summary>Reads key files and passphrase files, in whichever Unicode encoding an editor or a shell saved.</summary>
internal static class SecretFile
{
    private const int KeySize = FileSecret.KeySize;
    private const int MaxSize = 4096;

    /// <summary>The key on the first line that is not blank. The caller wipes it.</summary>
    public static byte[] ReadKey(string path)
    {
        string digits = ReadLine(path, "key", line => !string.IsNullOrWhiteSpace(line)).Trim();
        byte[] key = GC.AllocateArray<byte>(KeySize, pinned: true);
        if (digits.Length == 2 * KeySize && Convert.FromHexString(digits, key, out _, out _) == OperationStatus.Done)
        {
            return key;
        }

        CryptographicOperations.ZeroMemory(key);
        string found = digits.Length == 2 * KeySize ? "other characters" : $"{digits.Length} characters";
        throw new InvalidDataException(
            $"The key file '{path}' must hold 64 hex digits, but has {found}. 'chacha20 keygen' makes one.");
    }

    /// <summary>The first line, spaces included.</summary>
    public static string ReadPassphrase(string path) => ReadLine(path, "passphrase", _ => true) is { Length: > 0 } line
        ? line
        : throw new InvalidDataException($"The first line of the passphrase file '{path}' is empty.");

    private static string ReadLine(string path, string kind, Func<string, bool> isWanted)
    {
        byte[] bytes = GC.AllocateArray<byte>(MaxSize + 1, pinned: true);
        try
        {
            using FileStream file = InputFile.Open(path);
            int length = file.ReadAtLeast(bytes, bytes.Length, throwOnEndOfStream: false);
            if (length > MaxSize)
            {
                throw new InvalidDataException($"The {kind} file '{path}' is over the limit of 4 KiB.");
            }

            using var reader = new StreamReader(new MemoryStream(bytes, 0, length));
            string? line;
            do
            {
                line = reader.ReadLine();
            }
            while (line is not null && !isWanted(line));

            // The reader puts U+FFFD for bad bytes, and such a line no longer encodes to what the file holds.
            line ??= "";
            return line.Contains('\0') || bytes.AsSpan().IndexOf(reader.CurrentEncoding.GetBytes(line)) < 0
                ? throw new InvalidDataException(
                    $"The {kind} file '{path}' is not valid text. Save it as UTF-8, or as UTF-16 with a BOM.")
                : line;
        }
        finally
        {
            CryptographicOperations.ZeroMemory(bytes);
        }
    }
}
