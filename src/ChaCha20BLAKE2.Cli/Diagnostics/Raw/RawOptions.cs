using System.CommandLine;
using System.Globalization;
using ChaCha20BLAKE2.Cli.Jobs;
using ChaCha20BLAKE2.Cli.Secrets;
using ChaCha20BLAKE2.Cli.Terminal;

namespace ChaCha20BLAKE2.Cli.Diagnostics;

/// <summary>The values that <c>raw</c> needs, each from its option or else, where that is allowed, a prompt.</summary>
internal sealed class RawOptions(ParseResult parsed, bool decrypt, bool prompt)
{
    private static readonly Lazy<TextReader> Answers =
        new(() => Console.IsInputRedirected ? new StreamReader(StandardStreams.OpenInput()) : Console.In);

    public bool Decrypt => decrypt;

    public bool ToHex => parsed.GetValue<bool>("--to-hex");

    public static Command AddTo(Command command)
    {
        Add("--cipher", "NAME", "chacha20 (RFC 8439, the default), xchacha20, fx or fxx");
        Add("--key-file", "F", "A file with the key as 64 hex digits (4 KiB at most)");
        Add("--nonce", "HEX", "12 bytes for chacha20, 24 for xchacha20 and fx, 28 for fxx");
        Add("--counter", "N", "The number of the first block; the default is 0");
        Add("--text", OptionWords.AnyText, "Encrypt this text, as UTF-8, in place of standard input, and print hex");
        Add("--hex", "HEX", "Take these bytes in place of standard input; their ciphertext is printed as hex");
        command.Add(new Option<bool>("--to-hex") { Description = "Print the result as hex" });
        return command;

        void Add(string name, string value, string description) =>
            command.Add(new Option<string>(name) { HelpName = value, Description = description });
    }

    public string? KeyFile => Given("--key-file");

    public RawCipher Cipher() => RawCipher.Named(Given("--cipher") ?? "chacha20");

    /// <summary>The caller wipes it.</summary>
    public byte[] Key()
    {
        const string Question = "Key (64 hex digits, not shown): ";
        if (KeyFile is { } path)
        {
            return Convert.FromHexString(Secrets.KeyFile.KeysIn(SecretText.FromFile(path, "key"))[0]);
        }

        UsageException.ThrowIf(!prompt, "raw needs --key-file, or --prompt to ask for it.");
        string digits = Console.IsInputRedirected ? Ask(Question) : HiddenPrompt.Ask(Question, "Use --key-file.");
        return FromHex(digits, "The key", FileSecret.KeySize);
    }

    public byte[] Nonce(RawCipher cipher)
    {
        UsageException.ThrowIf(!prompt && Given("--nonce") is null, "raw needs --nonce, or --prompt to ask for it.");
        string digits = Given("--nonce") ?? Ask($"Nonce ({2 * cipher.NonceSize} hex digits): ");
        return FromHex(digits, $"The nonce for {cipher.Name}", cipher.NonceSize);
    }

    public ulong Counter(RawCipher cipher)
    {
        string text = Given("--counter") ?? (prompt && Ask("Counter (Enter for 0): ") is [_, ..] typed ? typed : "0");
        bool isNumber = ulong.TryParse(text, NumberStyles.Integer, CultureInfo.InvariantCulture, out ulong counter);
        UsageException.ThrowIf(
            !isNumber || counter > cipher.LastCounter,
            $"The counter of {cipher.Name} is a whole number from 0 to {cipher.LastCounter}, not '{text}'.");
        return counter;
    }

    /// <summary>Null if it is to come from standard input.</summary>
    public byte[]? Message() => (Given("--text"), Given("--hex")) switch
    {
        (not null, not null) => throw new UsageException("Give --text or --hex, not both."),
        (not null, _) when decrypt => throw new UsageException("Ciphertext is not text. Give it with --hex."),
        ({ } text, _) => JobOptions.ToUtf8(text, "--text"),
        (_, { } hex) => FromHex(hex, "The input"),
        _ when !prompt => null,
        _ when decrypt => FromHex(Ask("Ciphertext (hex): "), "The ciphertext"),
        _ => JobOptions.ToUtf8(Ask("Text: "), "The answer"),
    };

    private static string Ask(string question)
    {
        Console.Error.Write(question);
        string? answer = Answers.Value.ReadLine();
        UsageException.ThrowIf(answer is null, "The input ended before the answer.");
        return answer;
    }

    /// <summary>Passes over spaces and colons. The text may be a key, so no error quotes it.</summary>
    private static byte[] FromHex(string text, string what, int? size = null)
    {
        string digits = string.Concat(text.Where(c => c != ':' && !char.IsWhiteSpace(c)));
        UsageException.ThrowIf(
            !digits.All(char.IsAsciiHexDigit), $"{what} must be hex, with only the digits 0-9 and a-f.");
        UsageException.ThrowIf(
            size is not null && digits.Length != 2 * size,
            $"{what} must be {2 * size} hex digits, not {digits.Length}.");
        UsageException.ThrowIf(digits.Length % 2 != 0, $"{what} has an odd number of hex digits.");
        return Convert.FromHexString(digits);
    }

    private string? Given(string option) => parsed.GetValue<string>(option);
}
