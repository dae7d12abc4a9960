using System.Runtime.CompilerServices;
using System.Security.Cryptography;
using ManagedChaCha;

namespace ChaCha20BLAKE2;

/// <summary>The static array methods, with the argument rules of ChaCha20-BLAKE2b 2.0.1.</summary>
internal static class ArrayAead
{
    private const int StackSize = Subkeys.Size + Primitives.MacStateAlignment;

    public static byte[] Encrypt(
        Construction construction,
        byte[] message,
        byte[] nonce,
        byte[] key,
        byte[]? additionalData,
        TagLength tagLength)
    {
        ArgumentNullException.ThrowIfNull(message);
        int tagSize = Construction.SizeOf(tagLength);
        RequireNonceAndKey(construction, nonce, key);
        byte[] ciphertext = NewOutput(message, tagSize);

        Span<byte> stack = stackalloc byte[StackSize];
        try
        {
            construction.Encrypt(ciphertext, message, nonce, additionalData, Derive(stack, construction, key, tagSize));
            return ciphertext;
        }
        finally
        {
            CryptographicOperations.ZeroMemory(stack);
        }
    }

    public static byte[] Decrypt(
        Construction construction,
        byte[] ciphertext,
        byte[] nonce,
        byte[] key,
        byte[]? additionalData,
        TagLength tagLength)
    {
        ArgumentNullException.ThrowIfNull(ciphertext);
        int tagSize = Construction.SizeOf(tagLength);
        if (ciphertext.Length < tagSize)
        {
            throw new ArgumentOutOfRangeException(
                nameof(ciphertext),
                ciphertext.Length,
                $"ciphertext must be at least {tagSize} bytes, to hold its tag.");
        }

        RequireNonceAndKey(construction, nonce, key);
        byte[] message = GC.AllocateUninitializedArray<byte>(ciphertext.Length - tagSize);

        Span<byte> stack = stackalloc byte[StackSize];
        try
        {
            Subkeys subkeys = Derive(stack, construction, key, tagSize);
            Require.Authentic(construction.TryDecrypt(message, ciphertext, nonce, additionalData, subkeys));
            return message;
        }
        finally
        {
            CryptographicOperations.ZeroMemory(stack);
        }
    }

    /// <summary>An array for an input and its overhead, which the caller fills completely.</summary>
    public static byte[] NewOutput(
        ReadOnlySpan<byte> input, int overhead, [CallerArgumentExpression(nameof(input))] string name = "")
    {
        Require.SizeBetween(input.Length, 0, Array.MaxLength - overhead, name);
        return GC.AllocateUninitializedArray<byte>(input.Length + overhead);
    }

    private static void RequireNonceAndKey(Construction construction, byte[] nonce, byte[] key)
    {
        ArgumentNullException.ThrowIfNull(nonce);
        Require.Size(nonce, construction.NonceSize);
        ArgumentNullException.ThrowIfNull(key);
        Require.Size(key, Construction.KeySize);
    }

    private static Subkeys Derive(Span<byte> stack, Construction construction, byte[] key, int tagSize)
    {
        // A MAC state is copied whole, and its unused end would spread whatever earlier calls left here.
        stack.Clear();
        Subkeys subkeys = new(Primitives.Align(stack), Primitives.ForArrays, tagSize);
        construction.Derive(subkeys, key);
        return subkeys;
    }
}
