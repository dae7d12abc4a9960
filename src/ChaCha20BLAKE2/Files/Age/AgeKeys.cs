namespace ChaCha20BLAKE2;

/// <summary>Keys as text: one on a line, with blank lines and # comments. No message repeats that text.</summary>
internal static class AgeKeys
{
    private const int IdentitySize = 32;

    private delegate IFileKey Parser(ReadOnlySpan<char> key, string where);

    public static string GenerateIdentity(bool postQuantum)
    {
        using var secret = PinnedSecret.Random(IdentitySize, nameof(FileSecret));
        using SecretLease lease = secret.Lease();
        return Bech32.Encode(postQuantum ? XWingIdentity.Prefix : X25519Identity.Prefix, lease.Bytes);
    }

    /// <summary>Whom these keys encrypt to, each once.</summary>
    public static IEnumerable<IAgeRecipient> RecipientsOf(IFileKey[] keys) => keys
        .Select(key => key is IAgeIdentity identity ? identity.Recipient : key)
        .OfType<IAgeRecipient>()
        .DistinctBy(recipient => recipient.ToString());

    public static IFileKey[] ParseRecipients(string[] texts) => ParseLines(texts, "recipient", ParseRecipient);

    /// <param name="texts">Identities, or the text of files of them.</param>
    /// <param name="secrets">Takes each secret key, for the caller to dispose even after an error.</param>
    public static IFileKey[] ParseIdentities(string[] texts, List<IDisposable> secrets) =>
        ParseLines(texts, "identity", (key, where) =>
        {
            var secret = new PinnedSecret(IdentitySize, nameof(FileSecret));
            secrets.Add(secret);
            return ParseIdentity(secret, key, where);
        });

    private static IAgeIdentity ParseIdentity(PinnedSecret secret, ReadOnlySpan<char> key, string where)
    {
        using SecretLease lease = secret.Lease();
        if (TryDecode(lease.Bytes, key, XWingIdentity.Prefix, where))
        {
            return new XWingIdentity(secret);
        }

        if (TryDecode(lease.Bytes, key, X25519Identity.Prefix, where))
        {
            return new X25519Identity(secret);
        }

        throw Refusal(key, where, "an identity, which starts with AGE-SECRET-KEY-");
    }

    private static IAgeRecipient ParseRecipient(ReadOnlySpan<char> key, string where)
    {
        byte[] postQuantum = new byte[XWingRecipient.KeySize], classical = new byte[X25519Recipient.KeySize];
        if (TryDecode(postQuantum, key, XWingRecipient.Prefix, where))
        {
            return new XWingRecipient(postQuantum);
        }

        if (!IsPluginRecipient(key) && TryDecode(classical, key, X25519Recipient.Prefix, where))
        {
            return new X25519Recipient(classical);
        }

        throw Refusal(key, where, "a recipient, which starts with age1");
    }

    private static IFileKey[] ParseLines(string[] texts, string what, Parser parse)
    {
        Libsodium.EnsureLoaded();
        if (texts.Length == 0)
        {
            throw new FormatException($"No {what} was given.");
        }

        List<IFileKey> keys = [];
        for (int i = 0; i < texts.Length; i++)
        {
            ArgumentNullException.ThrowIfNull(texts[i], what);
            string text = texts.Length > 1 ? $"{what} {i + 1}" : $"the {what}";
            bool hasLines = texts[i].AsSpan().TrimEnd().ContainsAny('\r', '\n');
            int number = 0, firstOfText = keys.Count;
            foreach (ReadOnlySpan<char> line in texts[i].AsSpan().EnumerateLines())
            {
                number++;
                ReadOnlySpan<char> key = (line.IndexOf('#') is >= 0 and int comment ? line[..comment] : line)
                    .TrimStart('\uFEFF').Trim();
                string where = hasLines ? $"line {number} of {text}" : text;
                if (HoldsSeveral(key))
                {
                    throw new FormatException($"There are several keys in {where}. Give each by itself.");
                }

                if (!key.IsEmpty)
                {
                    keys.Add(parse(key, where));
                }
            }

            // A file that was emptied by mistake must not silently leave someone out.
            if (keys.Count == firstOfText)
            {
                throw new FormatException($"There is no key in {text}.");
            }
        }

        return [.. keys];
    }

    /// <returns>False for another kind of key.</returns>
    private static bool TryDecode(Span<byte> output, ReadOnlySpan<char> key, string prefix, string where)
    {
        if (!Bech32.HasPrefix(key, prefix))
        {
            return false;
        }

        if (!Bech32.TryDecode(output, key, prefix))
        {
            throw new FormatException(
                $"The key in {where} is mistyped, cut short or in mixed case, or has other text on its line.");
        }

        return true;
    }

    /// <summary>Whether a key of one kind starts again. The digits of Bech32 have neither 1 nor a dash.</summary>
    private static bool HoldsSeveral(ReadOnlySpan<char> line)
    {
        string start = Bech32.HasPrefix(line, X25519Recipient.Prefix) ? "age1" : X25519Identity.Prefix;
        return line.LastIndexOf(start, StringComparison.OrdinalIgnoreCase) >= X25519Recipient.TextLength;
    }

    /// <summary>As <c>age1yubikey1...</c>. The separator, 1, is no digit of Bech32, so it cannot come later.</summary>
    private static bool IsPluginRecipient(ReadOnlySpan<char> key) =>
        Bech32.HasPrefix(key, X25519Recipient.Prefix)
        && !Bech32.HasPrefix(key, XWingRecipient.Prefix)
        && key.Length != X25519Recipient.TextLength
        && key[4..].IndexOfAny("1 \t,;") is > 0 and int end
        && key[4 + end] == '1';

    private static FormatException Refusal(ReadOnlySpan<char> key, string where, string wanted)
    {
        // Only its start is copied, since it may be a secret.
        string start = key[..Math.Min(key.Length, 16)].ToString();
        bool Starts(params string[] ways) => ways.Any(way => start.StartsWith(way, StringComparison.OrdinalIgnoreCase));
        string found = key switch
        {
            _ when Starts("ssh-", "ecdsa-", "sk-", "-----BEGIN OPEN", "-----BEGIN RSA") =>
                "an SSH key. Those are not supported",
            _ when Starts("AGE-PLUGIN-") || IsPluginRecipient(key) =>
                "a key for a plugin or for hardware. Those are not supported",
            _ when Starts(X25519Identity.Prefix) => "a secret key. Keep it private, and give its public key",
            _ when Starts("age1") => "a public key, which cannot decrypt",
            _ when Starts("age-encryption", "-----BEGIN AGE") => "an encrypted file. Decrypt it first",
            _ when key.ContainsAny('\0', '\uFFFD', '\uFFFF') => "not valid text. Save it as UTF-8",
            _ => "other text",
        };
        return new FormatException($"Expected {wanted}, but {where} is {found}.");
    }
}
