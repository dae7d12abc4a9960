using System.Text;

namespace ChaCha20BLAKE2.Cli;

internal static class TypedText
{
    /// <summary>The runtime has put U+FFFD for invalid bytes, which would make different texts the same.</summary>
    public static byte[] ToUtf8(string text, string what) => text.Contains('\uFFFD')
        ? throw new UsageException($"{what} is not valid Unicode text. Check that the terminal uses UTF-8.")
        : Encoding.UTF8.GetBytes(text);
}
