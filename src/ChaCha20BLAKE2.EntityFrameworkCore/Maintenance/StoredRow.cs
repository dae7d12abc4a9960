using System.Globalization;
using System.Security.Cryptography;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>What one row held in an encrypted column when it was read.</summary>
/// <param name="Key">The primary key, as the database gave it.</param>
/// <param name="AssociatedData">The row's key as a bound box has it.</param>
/// <param name="Box">The box.</param>
/// <param name="Digest">The digest, if the column has a lookup.</param>
internal sealed record StoredRow(object[] Key, byte[]? AssociatedData, byte[]? Box, byte[]? Digest)
{
    public string KeyText => string.Join(", ", Key.Select(part => part is byte[] bytes
        ? Convert.ToHexStringLower(bytes)
        : Convert.ToString(part, CultureInfo.InvariantCulture)));

    /// <summary>A box that does not open, or a value that the user's code refuses, must hold up no other row.</summary>
    public static bool IsItsFault(Exception e) =>
        e is CryptographicException or ArgumentException or (InvalidOperationException and not ObjectDisposedException);

    /// <summary>Opens the box, and returns the digest that belongs beside it, if any does.</summary>
    public byte[]? RightDigest(EncryptedColumn column, EncryptionKeys keys)
    {
        object? value = column.Open(keys, Box, AssociatedData);
        return column.LookupName is null ? null : column.Digest(keys, value);
    }

    public bool Has(byte[]? digest) => digest is null || Digest is null
        ? digest == Digest
        : CryptographicOperations.FixedTimeEquals(digest, Digest);
}
