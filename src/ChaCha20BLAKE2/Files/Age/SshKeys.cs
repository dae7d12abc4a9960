using System.Buffers.Binary;
using System.Text;
using System.Text.RegularExpressions;

namespace ChaCha20BLAKE2;

/// <summary>Keys as OpenSSH writes them: lines of authorized_keys, as in sshd(8), and its PROTOCOL.key.</summary>
internal static partial class SshKeys
{
    public const string Begin = "-----BEGIN OPENSSH PRIVATE KEY-----";
    public const string End = "-----END OPENSSH PRIVATE KEY-----";

    private const int KeySize = X25519Recipient.KeySize;

    public static bool IsPublic(KeyLine line) => PublicLine().IsMatch(line.Whole.Span);

    public static SshRecipient ParsePublic(KeyLine line)
    {
        GroupCollection parts = PublicLine().Match($"{line.Whole}").Groups;
        RequireEd25519(parts["type"].Value, line);

        // Files that were joined without a line end have a key where the comment or the options would be.
        bool startsWithKey = line.Starts("age1", X25519Identity.Prefix);
        if (startsWithKey || AnotherKey().IsMatch(parts["comment"].Value))
        {
            throw line.HoldsSeveral();
        }

        if (CanonicalBase64.DecodeUnpadded(parts["key"].Value) is not { } wire)
        {
            throw Damaged(line);
        }

        return ToRecipient(wire, line);
    }

    /// <summary>Puts the key into <paramref name="scalar"/>, in its X25519 form.</summary>
    public static SshIdentity ParsePrivate(PinnedSecret scalar, KeyLine line)
    {
        using var bytes = new PinnedArray(line.Whole.Length);
        ReadOnlySpan<byte> file = bytes.Bytes.AsSpan(0, Decode(bytes.Bytes, line));
        Expect(Take(ref file, 15, line).SequenceEqual("openssh-key-v1\0"u8), line);
        ReadOnlySpan<byte> cipher = TakeString(ref file, line);

        // The name of a key derivation and its options, the number of keys, and the public key.
        _ = TakeString(ref file, line);
        _ = TakeString(ref file, line);
        Expect(Take(ref file, 4, line) is [0, 0, 0, 1], line);
        SshRecipient recipient = ToRecipient(TakeString(ref file, line), line);
        if (!cipher.SequenceEqual("none"u8))
        {
            throw new FormatException(
                $"The SSH key in {line.Where} has a passphrase. That is not supported, but age reads the same file. " +
                "Or take a copy without it, and protect that by encrypting it in the age format.");
        }

        // Two check numbers, the type and the public key again, and then the seed followed by the public key.
        ReadOnlySpan<byte> secrets = TakeString(ref file, line);
        _ = Take(ref secrets, 8, line);
        _ = TakeString(ref secrets, line);
        _ = TakeString(ref secrets, line);
        ReadOnlySpan<byte> secretKey = TakeString(ref secrets, line);
        Expect(secretKey.Length == 2 * KeySize, line);

        using SecretLease lease = scalar.Lease();
        AgeSodium.Check(AgeSodium.SecretToX25519(lease.Bytes, secretKey));
        Expect(X25519Recipient.PublicKeyOf(scalar).AsSpan().SequenceEqual(recipient.Point), line);
        return new SshIdentity(scalar, recipient);
    }

    // Options come first, if any. They have a space or a # only between quotes.
    [GeneratedRegex(
        """
        ^(?:(?<options>(?>(?:[^\s"\#]+|"(?>[^"\\]+|\\.)*")+))\s+)??
        (?<type>(?:ssh|ecdsa|sk)-\S*)\s*(?<key>[^\s\#]*)(?<comment>.*)
        """,
        RegexOptions.IgnorePatternWhitespace)]
    private static partial Regex PublicLine();

    // In base64 the wire form of every SSH key starts with AAAA.
    [GeneratedRegex("AAAA[0-9A-Za-z+/]{60}|(?i:age1[0-9a-z]{58}|AGE-SECRET-KEY-)")]
    private static partial Regex AnotherKey();

    private static SshRecipient ToRecipient(ReadOnlySpan<byte> wire, KeyLine line)
    {
        ReadOnlySpan<byte> rest = wire;
        RequireEd25519(Encoding.Latin1.GetString(TakeString(ref rest, line)), line);
        ReadOnlySpan<byte> publicKey = TakeString(ref rest, line);
        byte[] point = new byte[KeySize];
        Expect(publicKey.Length == KeySize && rest.IsEmpty && AgeSodium.PublicToX25519(point, publicKey) == 0, line);
        return new SshRecipient(wire.ToArray(), point);
    }

    private static void RequireEd25519(string type, KeyLine line)
    {
        string? other = type switch
        {
            SshRecipient.StanzaType => null,
            "ssh-rsa" => "is ssh-rsa. That is not supported, but age reads the same file",
            ['s', 'k', '-', ..] => "is on a security key, which can only sign",
            ['e', 'c', 'd', 's', 'a', ..] => "is ECDSA, to which the age format cannot encrypt",
            _ => "is a certificate, or has a type that is not supported",
        };
        if (other is not null)
        {
            throw new FormatException($"The SSH key in {line.Where} {other}. Use an ssh-ed25519 key.");
        }
    }

    /// <summary>By libsodium, since .NET's base64 looks up each character of the secret in a table.</summary>
    private static int Decode(Span<byte> output, KeyLine line)
    {
        const int Padded = 1;
        Expect(line.Whole.Length >= Begin.Length + End.Length && line.Whole.Span.EndsWith(End), line);
        ReadOnlySpan<char> body = line.Whole.Span[Begin.Length..^End.Length];
        using var text = new PinnedArray(body.Length);
        Encoding.ASCII.GetBytes(body, text.Bytes);
        int result = AgeSodium.DecodeBase64(
            output, (nuint)output.Length, text.Bytes, (nuint)body.Length, " \t\r\n\0"u8, out nuint length, 0, Padded);
        Expect(result == 0, line);
        return (int)length;
    }

    private static ReadOnlySpan<byte> TakeString(scoped ref ReadOnlySpan<byte> bytes, KeyLine line) =>
        Take(ref bytes, BinaryPrimitives.ReadUInt32BigEndian(Take(ref bytes, 4, line)), line);

    private static ReadOnlySpan<byte> Take(scoped ref ReadOnlySpan<byte> bytes, uint length, KeyLine line)
    {
        Expect(length <= bytes.Length, line);
        ReadOnlySpan<byte> taken = bytes[..(int)length];
        bytes = bytes[(int)length..];
        return taken;
    }

    private static void Expect(bool isSound, KeyLine line)
    {
        if (!isSound)
        {
            throw Damaged(line);
        }
    }

    private static FormatException Damaged(KeyLine line) =>
        new($"The SSH key in {line.Where} is damaged or cut short.");
}
