using System.Text.Json.Nodes;

namespace ChaCha20BLAKE2.Cli.Commands;

/// <summary>What <c>inspect</c> prints about one file. What is null does not apply, and is left out.</summary>
internal sealed class Findings(string? name, EncryptedFileHeader header, long length, long? plaintextLength)
{
    private bool IsAge => header.Format == EncryptedFileFormat.Age;

    private bool HasRecipients => header.SecretKind == FileSecretKind.PublicKey;

    private bool HasArgon2 => header.Argon2Passes > 0;

    private bool HasScrypt => header.ScryptWorkFactor > 0;

    private string Secret => HasRecipients ? "public key" : header.SecretKind.ToString().ToLowerInvariant();

    public string ToText()
    {
        (string Label, string? Value)[] rows =
        [
            ("File:", name),
            ("Format:", $"{(IsAge ? "age" : "cb2")} version {header.Version}{(header.IsArmored ? ", armored" : "")}"),
            ("Secret:", Secret),
            ("Recipients:", HasRecipients ? string.Join(", ", header.RecipientTypes) : null),
            ("Argon2id:", HasArgon2 ? $"{header.Argon2Passes} passes, {header.Argon2MemoryMiB} MiB" : null),
            ("scrypt:", HasScrypt ? $"work factor {header.ScryptWorkFactor}" : null),
            ("Encrypted:", $"{length} bytes"),
            ("Plaintext:", plaintextLength is null ? null : $"{plaintextLength} bytes"),
        ];
        return string.Concat(rows
            .Where(row => row.Value is not null)
            .Select(row => $"{row.Label,-12}{SafeText.Escape(row.Value!)}{Environment.NewLine}"));
    }

    public string ToJson()
    {
        var all = new Dictionary<string, JsonNode?>
        {
            ["file"] = name,
            ["format"] = IsAge ? "age" : null,
            ["version"] = header.Version,
            ["secret"] = Secret,
            ["recipients"] = HasRecipients ? new JsonArray([.. header.RecipientTypes]) : null,
            ["passes"] = HasArgon2 ? header.Argon2Passes : null,
            ["memoryMiB"] = HasArgon2 ? header.Argon2MemoryMiB : null,
            ["workFactor"] = HasScrypt ? header.ScryptWorkFactor : null,
            ["ciphertextLength"] = length,
            ["plaintextLength"] = plaintextLength,
            ["armor"] = header.IsArmored ? true : null,
        };
        return new JsonObject(all.Where(member => member.Value is not null)).ToJsonString() + "\n";
    }
}
