namespace ChaCha20BLAKE2;

/// <summary>Tells what kind of key a line holds, and makes it.</summary>
internal static class AgeKeys
{
    private const int IdentitySize = 32;

    public static string GenerateIdentity(bool postQuantum)
    {
        using var secret = PinnedSecret.Random(IdentitySize, nameof(FileSecret));
        using SecretLease lease = secret.Lease();
        return Bech32.Encode(postQuantum ? XWingIdentity.Prefix : X25519Identity.Prefix, lease.Bytes);
    }

    /// <summary>Whom these keys encrypt to, each once.</summary>
    public static async ValueTask<IAgeRecipient[]> RecipientsOf(IFileKey[] keys, IoMode io)
    {
        List<IFileKey> all = [];
        foreach (IFileKey key in keys)
        {
            all.AddRange(key is ILockedKeys locked ? await locked.Open(io).ConfigureAwait(false) : [key]);
        }

        return [.. all
            .Select(key => key is IAgeIdentity identity ? identity.Recipient : key)
            .OfType<IAgeRecipient>()
            .DistinctBy(recipient => recipient.ToString())];
    }

    public static IFileKey[] ParseRecipients(string[] texts)
    {
        Libsodium.EnsureLoaded();
        return [.. KeyLine.In(texts, "recipient").Select(ParseRecipient)];
    }

    /// <param name="texts">Identities, or the text of files of them.</param>
    /// <param name="secrets">Takes each secret key, for the caller to dispose even after an error.</param>
    public static IFileKey[] ParseIdentities(string[] texts, List<IDisposable> secrets)
    {
        Libsodium.EnsureLoaded();
        return [.. KeyLine.In(texts, "identity").Select(line =>
        {
            var secret = new PinnedSecret(IdentitySize, nameof(FileSecret));
            secrets.Add(secret);
            return ParseIdentity(secret, line);
        })];
    }

    private static IAgeIdentity ParseIdentity(PinnedSecret secret, KeyLine line)
    {
        using SecretLease lease = secret.Lease();
        if (TryDecode(lease.Bytes, line, XWingIdentity.Prefix))
        {
            return new XWingIdentity(secret);
        }

        if (TryDecode(lease.Bytes, line, X25519Identity.Prefix))
        {
            return new X25519Identity(secret);
        }

        if (line.Starts(SshKeys.Begin))
        {
            return SshKeys.ParsePrivate(secret, line);
        }

        throw Refusal(line, "an identity, which starts with AGE-SECRET-KEY- or is an SSH private key");
    }

    private static IAgeRecipient ParseRecipient(KeyLine line)
    {
        byte[] postQuantum = new byte[XWingRecipient.KeySize], classical = new byte[X25519Recipient.KeySize];
        if (TryDecode(postQuantum, line, XWingRecipient.Prefix))
        {
            return new XWingRecipient(postQuantum);
        }

        if (!IsPluginRecipient(line.Key) && TryDecode(classical, line, X25519Recipient.Prefix))
        {
            return new X25519Recipient(classical);
        }

        if (SshKeys.IsPublic(line))
        {
            return SshKeys.ParsePublic(line);
        }

        throw Refusal(line, "a recipient, which starts with age1 or ssh-ed25519");
    }

    /// <returns>False for another kind of key.</returns>
    private static bool TryDecode(Span<byte> output, KeyLine line, string prefix)
    {
        if (!Bech32.HasPrefix(line.Key, prefix))
        {
            return false;
        }

        if (Bech32.TryDecode(output, line.Key, prefix))
        {
            return true;
        }

        // No digit of Bech32 is a 1 or a dash, so a prefix that comes again starts another key.
        string start = line.Starts(X25519Identity.Prefix) ? X25519Identity.Prefix : "age1";
        throw line.Key.LastIndexOf(start, StringComparison.OrdinalIgnoreCase) > 0
            ? line.HoldsSeveral()
            : new FormatException(
                $"The key in {line.Where} is mistyped, cut short or in mixed case, or has other text on its line.");
    }

    /// <summary>As <c>age1yubikey1...</c>, which has a name and then the separator again.</summary>
    private static bool IsPluginRecipient(ReadOnlySpan<char> key) =>
        Bech32.HasPrefix(key, X25519Recipient.Prefix)
        && !Bech32.HasPrefix(key, XWingRecipient.Prefix)
        && key.Length != X25519Recipient.TextLength
        && key[4..Math.Min(key.Length, X25519Recipient.TextLength)].Contains('1');

    private static FormatException Refusal(KeyLine line, string wanted)
    {
        string found = line switch
        {
            _ when line.Starts("AGE-PLUGIN-") || IsPluginRecipient(line.Key) =>
                "a key for a plugin or for hardware. Those are not supported, but age reads the same file",
            _ when line.Starts(X25519Identity.Prefix, SshKeys.Begin) =>
                "a secret key. Keep it private, and give its public key",
            _ when line.Starts("age1") || SshKeys.IsPublic(line) => "a public key, which cannot decrypt",
            _ when line.Starts("-----BEGIN RSA") => "an ssh-rsa key. Those are not supported, but age reads the file",
            _ when line.Starts("---- BEGIN SSH2", "PuTTY-") => "an SSH key in another format than OpenSSH's",
            _ when line.Starts("age-encryption.org/", "-----BEGIN AGE") =>
                "an encrypted file. If it is a protected identity, give it as a file of identities",
            _ when line.Key.ContainsAny('\0', '\uFFFD', '\uFFFF') => "not valid text. Save it as UTF-8",
            _ => "other text",
        };
        return new FormatException($"Expected {wanted}, but {line.Where} is {found}.");
    }
}
