using System.Collections.Concurrent;
using System.Diagnostics.CodeAnalysis;
using System.Security.Cryptography;
using ManagedChaCha;

namespace ChaCha20BLAKE2;

/// <summary>
/// Keys that can be changed while their data stays readable: the first seals, and all open. It is thread-safe.
/// </summary>
public sealed class KeyRing : IDisposable
{
    private const int KeySize = Construction.KeySize;

    private readonly ConcurrentDictionary<string, KeyRingSealer> _sealers = new(StringComparer.Ordinal);
    private readonly Secret _keys;
    private readonly uint[] _ids;

    private KeyRing(Secret keys, uint[] ids)
    {
        _keys = keys;
        _ids = ids;
        KeyIds = Array.AsReadOnly(Array.ConvertAll(ids, Box.Show));
    }

    /// <summary>The ids of the keys, in their order, as 8 hex digits each. An id is no secret.</summary>
    public IReadOnlyList<string> KeyIds { get; }

    /// <summary>
    /// Reads keys of 64 hex digits between commas, spaces or lines. A comment runs from # to the end of its line.
    /// The same key twice counts once.
    /// </summary>
    /// <exception cref="FormatException">There is no key, something is not a key, or two keys share an id.</exception>
    public static KeyRing Parse(string text)
    {
        ArgumentNullException.ThrowIfNull(text);
        return Of(KeyText.Parse(text, "key ring", nameof(KeyRing)), clash => new FormatException(clash));
    }

    /// <summary>Copies keys of 32 bytes, which you may then wipe. The same key twice counts once.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A key has another size.</exception>
    /// <exception cref="ArgumentException">There is no key, or two keys share an id.</exception>
    public static KeyRing FromKeys(params byte[][] keys)
    {
        ArgumentNullException.ThrowIfNull(keys);
        if (keys.Length == 0)
        {
            throw new ArgumentException("A key ring needs at least one key.", nameof(keys));
        }

        foreach (byte[] key in keys)
        {
            ArgumentNullException.ThrowIfNull(key, nameof(keys));
            Require.Size(key, KeySize, nameof(keys));
        }

        var copy = new PinnedSecret(keys.Length * KeySize, nameof(KeyRing));
        using SecretLease lease = copy.Lease();
        for (int i = 0; i < keys.Length; i++)
        {
            keys[i].CopyTo(lease.Bytes[(i * KeySize)..]);
        }

        return Of(copy, clash => new ArgumentException(clash, nameof(keys)));
    }

    /// <summary>The id of the key that a box names. The box is not checked.</summary>
    /// <exception cref="CryptographicException">This is not a box.</exception>
    public static string KeyIdOf(ReadOnlySpan<byte> box) => Box.Show(Box.ReadId(box));

    /// <summary>Reads a key's id from a box, or from as much of it as <see cref="GetBoxPrefix"/> gives.</summary>
    /// <returns>False if no box starts with these bytes.</returns>
    public static bool TryGetKeyId(ReadOnlySpan<byte> start, [NotNullWhen(true)] out string? keyId)
    {
        keyId = Box.IdAtStart(start) is { } id ? Box.Show(id) : null;
        return keyId is not null;
    }

    /// <summary>The sealer for one kind of data. What one purpose seals, no other opens.</summary>
    /// <param name="purpose">
    /// A fixed name, such as "email". The ring keeps a sealer for each, so pass what varies as associated data.
    /// </param>
    /// <exception cref="ArgumentException">The purpose is empty, or is not valid Unicode.</exception>
    public KeyRingSealer For(string purpose)
    {
        ArgumentNullException.ThrowIfNull(purpose);
        if (_sealers.TryGetValue(purpose, out KeyRingSealer? sealer))
        {
            return sealer;
        }

        // Under the lock, Dispose cannot miss a sealer.
        lock (_sealers)
        {
            using SecretLease lease = _keys.Lease();
            if (!_sealers.TryGetValue(purpose, out sealer))
            {
                sealer = new KeyRingSealer(lease.Bytes, _ids, Utf8Text.EncodePurpose(purpose));
                _sealers[purpose] = sealer;
            }

            return sealer;
        }
    }

    /// <summary>Whether a box names another key than the first. The box is not checked.</summary>
    /// <exception cref="CryptographicException">This is not a box.</exception>
    public bool NeedsReseal(ReadOnlySpan<byte> box) => Box.ReadId(box) != _ids[0];

    /// <summary>Whether a token names another key than the first. The token is not checked.</summary>
    /// <exception cref="CryptographicException">This is not a token.</exception>
    public bool NeedsReseal(string token) => NeedsReseal(Box.FromToken(token));

    /// <summary>
    /// The bytes that start every box of the first key, and no box of another, by which a database can find the boxes
    /// that need resealing. They are no secret, and every ring's have the same length.
    /// </summary>
    public byte[] GetBoxPrefix()
    {
        byte[] prefix = new byte[Box.NonceAt];
        Box.WriteId(prefix, _ids[0]);
        return prefix;
    }

    /// <summary>Names the keys by their ids.</summary>
    public override string ToString() => $"KeyRing of {string.Join(", ", KeyIds)}";

    /// <summary>Wipes the keys and those of every sealer, as soon as the calls that are under way have ended.</summary>
    public void Dispose()
    {
        lock (_sealers)
        {
            _keys.Dispose();
            foreach (KeyRingSealer sealer in _sealers.Values)
            {
                sealer.Wipe();
            }

            _sealers.Clear();
        }
    }

    /// <summary>The keys in their order, as a secret that outlives the ring.</summary>
    internal PinnedSecret CopyKeys(string ownerName)
    {
        using SecretLease lease = _keys.Lease();
        return PinnedSecret.CopyOf(lease.Bytes[..(_ids.Length * KeySize)], ownerName);
    }

    private static KeyRing Of(Secret keys, Func<string, Exception> refusal)
    {
        try
        {
            using SecretLease lease = keys.Lease();
            return new KeyRing(keys, KeepDistinct(lease.Bytes, refusal));
        }
        catch
        {
            keys.Dispose();
            throw;
        }
    }

    /// <summary>Moves the distinct keys to the front, in their order, and returns their ids.</summary>
    private static uint[] KeepDistinct(Span<byte> keys, Func<string, Exception> refusal)
    {
        List<uint> ids = [];
        Dictionary<uint, int> places = [];
        for (int at = 0; at < keys.Length; at += KeySize)
        {
            Span<byte> key = keys.Slice(at, KeySize);
            uint id = Box.IdOfKey(key);
            if (!places.TryGetValue(id, out int earlier))
            {
                places[id] = ids.Count * KeySize;
                key.CopyTo(keys[places[id]..]);
                ids.Add(id);
            }
            else if (!Tags.MatchAndWipe(key, keys.Slice(earlier, KeySize)))
            {
                throw refusal(
                    $"Two different keys of the key ring have the id {Box.Show(id)}. Draw the new key again.");
            }
        }

        return [.. ids];
    }
}
