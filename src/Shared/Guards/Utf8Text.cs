using System.Runtime.CompilerServices;
using System.Security.Cryptography;
using System.Text;

namespace Shared;

/// <summary>Strict UTF-8. The framework's errors quote the text, so they are not passed on.</summary>
internal static class Utf8Text
{
    private static readonly UTF8Encoding Strict =
        new(encoderShouldEmitUTF8Identifier: false, throwOnInvalidBytes: true);

    public static byte[] Encode(string text, [CallerArgumentExpression(nameof(text))] string name = "")
    {
        ArgumentNullException.ThrowIfNull(text, name);
        try
        {
            return Strict.GetBytes(text);
        }
        catch (EncoderFallbackException)
        {
            throw new ArgumentException("The text is not valid Unicode: it has half of a surrogate pair.", name);
        }
    }

    public static byte[] EncodePurpose(string purpose)
    {
        ArgumentException.ThrowIfNullOrEmpty(purpose);
        return Encode(purpose);
    }

    /// <summary>Null for bytes that are not UTF-8.</summary>
    public static string? DecodeAndWipe(byte[] bytes)
    {
        try
        {
            return Strict.GetString(bytes);
        }
        catch (DecoderFallbackException)
        {
            return null;
        }
        finally
        {
            CryptographicOperations.ZeroMemory(bytes);
        }
    }
}
