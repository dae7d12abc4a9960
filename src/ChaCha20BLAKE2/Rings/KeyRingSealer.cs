using System.Buffers;
using System.Diagnostics.CodeAnalysis;
using System.Security.Cryptography;
using ManagedChaCha;

namespace ChaCha20BLAKE2;

/// <summary>
/// Seals and opens for one purpose of a <see cref="KeyRing"/>, until the ring is disposed. It is thread-safe, and the
/// methods that end in Into allocate nothing.
/// </summary>
public sealed class KeyRingSealer
{
    /// <summary>The bytes by which a box is longer than its plaintext.</summary>
    public const int Overhead = Box.Overhead;

    private const int KeySize = Construction.KeySize;

    private readonly uint[] _ids;
    private readonly KeyedAead[] _aeads;

    internal KeyRingSealer(ReadOnlySpan<byte> keys, uint[] ids, byte[] purpose)
    {
        _ids = ids;
        _aeads = new KeyedAead[ids.Length];
        Span<byte> subkey = stackalloc byte[KeySize];
        try
        {
            for (int i = 0; i < ids.Length; i++)
            {
                Mac.Compute(subkey, keys.Slice(i * KeySize, KeySize), purpose, "cb2 ring v1 seal"u8);
                _aeads[i] = new(Construction.XChaCha20, subkey, TagLength.BLAKE2b256, Backend.Managed, nameof(KeyRing));
            }
        }
        finally
        {
            CryptographicOperations.ZeroMemory(subkey);
        }
    }

    /// <summary>Encrypts under the ring's first key and a fresh random nonce.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The result would not fit an array.</exception>
    public byte[] Seal(ReadOnlySpan<byte> plaintext, ReadOnlySpan<byte> associatedData = default)
    {
        byte[] box = ArrayAead.NewOutput(plaintext, Overhead);
        SealInto(box, plaintext, associatedData);
        return box;
    }

    /// <summary>Returns the plaintext of a box that was sealed under any key of the ring.</summary>
    /// <exception cref="CryptographicException">The box is not authentic, or its key is not in the ring.</exception>
    public byte[] Open(ReadOnlySpan<byte> box, ReadOnlySpan<byte> associatedData = default)
    {
        if (!TryOpen(box, out byte[]? plaintext, associatedData))
        {
            throw Refusal(Box.ReadId(box));
        }

        return plaintext;
    }

    /// <summary>As <see cref="Open"/>, but returns false for a box that does not open.</summary>
    public bool TryOpen(
        ReadOnlySpan<byte> box, [NotNullWhen(true)] out byte[]? plaintext, ReadOnlySpan<byte> associatedData = default)
    {
        byte[] output = GC.AllocateUninitializedArray<byte>(Math.Max(0, box.Length - Overhead));
        plaintext = TryOpenApart(output, box, associatedData) ? output : null;
        return plaintext is not null;
    }

    // The span forms are no overloads: with arrays, Seal(box, plaintext) would bind to Seal(plaintext, associatedData).

    /// <summary>As <see cref="Seal"/>. The box is <see cref="Overhead"/> bytes longer than the plaintext.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong.</exception>
    public void SealInto(Span<byte> box, ReadOnlySpan<byte> plaintext, ReadOnlySpan<byte> associatedData = default)
    {
        Require.Size(box, (long)plaintext.Length + Overhead);
        Require.InPlaceOrApart(box, plaintext);
        Require.Apart(box, associatedData);
        Span<byte> nonce = box[Box.NonceAt..Box.CiphertextAt], ciphertext = box[Box.CiphertextAt..];
        if (box.Overlaps(plaintext))
        {
            plaintext.CopyTo(ciphertext);
            plaintext = ciphertext[..plaintext.Length];
        }

        Box.WriteId(box, _ids[0]);
        RandomNumberGenerator.Fill(nonce);
        _aeads[0].Encrypt(ciphertext, plaintext, nonce, associatedData);
    }

    /// <summary>As <see cref="Open"/>. The plaintext is <see cref="Overhead"/> bytes shorter than the box.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong.</exception>
    /// <exception cref="CryptographicException">The box does not open. The output is zeroed.</exception>
    public void OpenInto(Span<byte> plaintext, ReadOnlySpan<byte> box, ReadOnlySpan<byte> associatedData = default)
    {
        // In place, a failure zeroes the id that its message needs.
        uint? id = Box.IsWellFormed(box) ? Box.ReadId(box) : null;
        if (!TryOpenInto(plaintext, box, associatedData))
        {
            throw Refusal(id ?? Box.ReadId(box));
        }
    }

    /// <summary>As <see cref="OpenInto"/>, but returns false for a box that does not open.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong.</exception>
    public bool TryOpenInto(Span<byte> plaintext, ReadOnlySpan<byte> box, ReadOnlySpan<byte> associatedData = default)
    {
        Require.InPlaceOrApart(plaintext, box);
        Require.Apart(plaintext, associatedData);
        if (box.Length >= Overhead)
        {
            Require.Size(plaintext, box.Length - Overhead);
        }

        if (!plaintext.Overlaps(box))
        {
            return TryOpenApart(plaintext, box, associatedData);
        }

        byte[] copy = ArrayPool<byte>.Shared.Rent(box.Length);
        try
        {
            box.CopyTo(copy);
            return TryOpenApart(plaintext, copy.AsSpan(0, box.Length), associatedData);
        }
        finally
        {
            CryptographicOperations.ZeroMemory(copy.AsSpan(0, box.Length));
            ArrayPool<byte>.Shared.Return(copy);
        }
    }

    /// <summary>Seals a text as UTF-8, and returns the box as base64url, which is safe in a URL or a cookie.</summary>
    /// <exception cref="ArgumentException">The text is null, or is not valid Unicode.</exception>
    public string SealText(string text, ReadOnlySpan<byte> associatedData = default)
    {
        byte[] plaintext = Utf8Text.Encode(text);
        try
        {
            return Box.ToToken(Seal(plaintext, associatedData));
        }
        finally
        {
            CryptographicOperations.ZeroMemory(plaintext);
        }
    }

    /// <summary>Returns the text of what <see cref="SealText"/> made.</summary>
    /// <exception cref="CryptographicException">The token is not authentic, or its key is not in the ring.</exception>
    public string OpenText(string token, ReadOnlySpan<byte> associatedData = default)
    {
        if (Utf8Text.DecodeAndWipe(Open(Box.FromToken(token), associatedData)) is not { } text)
        {
            throw new CryptographicException("The token is authentic, but holds bytes that are not UTF-8 text.");
        }

        return text;
    }

    /// <summary>As <see cref="OpenText"/>, but returns false for a token that does not open.</summary>
    public bool TryOpenText(
        string token, [NotNullWhen(true)] out string? text, ReadOnlySpan<byte> associatedData = default)
    {
        text = Box.FromTokenOrNull(token) is { } box && TryOpen(box, out byte[]? plaintext, associatedData)
            ? Utf8Text.DecodeAndWipe(plaintext)
            : null;
        return text is not null;
    }

    internal void Wipe() => Array.ForEach(_aeads, aead => aead.Dispose());

    private bool TryOpenApart(Span<byte> plaintext, ReadOnlySpan<byte> box, ReadOnlySpan<byte> associatedData)
    {
        int key = Box.IsWellFormed(box) ? Array.IndexOf(_ids, Box.ReadId(box)) : -1;
        if (key < 0)
        {
            plaintext.Clear();
            return false;
        }

        return _aeads[key].TryDecrypt(
            plaintext, box[Box.CiphertextAt..], box[Box.NonceAt..Box.CiphertextAt], associatedData);
    }

    private CryptographicException Refusal(uint id) => Array.IndexOf(_ids, id) < 0
        ? new CryptographicException(
            $"The box was sealed under the key {Box.Show(id)}, which is not in the ring. "
            + $"The ring has {string.Join(", ", _ids.Select(Box.Show))}.")
        : new AuthenticationTagMismatchException(
            "The box does not open: it was changed or cut short, "
            + $"or the purpose or associated data is not the one it was sealed with. Its key is {Box.Show(id)}.");
}
