using System.CommandLine;
using System.Security.Cryptography;
using System.Text;
using ChaCha20BLAKE2.Cli.Jobs;

namespace ChaCha20BLAKE2.Cli.Diagnostics;

internal static class RawCommand
{
    private const string Description =
        "Runs a bare stream cipher. This authenticates nothing: to protect data, use encrypt.";

    private const string Examples = """
        chacha20 raw --key-file my.key --nonce 000000000000000000000001 --text hello
        chacha20 raw --key-file my.key --nonce 000000000000000000000001 --decrypt --hex 9f07e7be55
        chacha20 raw --key-file my.key --nonce 000000000000000000000002 --counter 1 < in.bin > out.bin
        chacha20 raw --cipher xchacha20 --prompt
        chacha20 --enc-ci                                  short for raw --prompt; --dec-ci adds --decrypt

        A wrong key or a changed ciphertext gives wrong bytes and no error. Never use a nonce twice with one key.
        """;

    public static Command Create()
    {
        var decrypt = new Option<bool>("--decrypt") { Description = "The input is ciphertext" };
        var prompt = new Option<bool>("--prompt") { Description = "Ask for what the options leave out" };
        Command command = RawOptions.AddTo(new CommandWithExamples("raw", Description, Examples) { decrypt, prompt });
        command.SetAction(parsed => Run(new RawOptions(parsed, parsed.GetValue(decrypt), parsed.GetValue(prompt))));
        return command;
    }

    public static Command CreatePrompting(string name, bool decrypt)
    {
        string description = $"Short for raw{(decrypt ? " --decrypt" : "")} --prompt. This authenticates nothing.";
        Command command = RawOptions.AddTo(new Command(name, description));
        command.SetAction(parsed => Run(new RawOptions(parsed, decrypt, prompt: true)));
        return command;
    }

    private static void Run(RawOptions options)
    {
        // The order is that of the prompts.
        RawCipher cipher = options.Cipher();
        byte[] key = options.Key();
        try
        {
            byte[] nonce = options.Nonce(cipher);
            ulong counter = options.Counter(cipher);
            byte[]? message = options.Message();
            var standard = new Output("-");
            using Stream source = message is null ? OpenStandardInput(options, standard) : new MemoryStream(message);
            bool hex = options.ToHex || (message is not null && !options.Decrypt);
            UsageException.ThrowIf(
                standard.IsTerminal && !hex && !options.Decrypt,
                "Ciphertext is not written to a terminal. Redirect it, or add --to-hex.");

            using Stream output = standard.OpenDescriptor();
            cipher.Apply(source, bytes => output.Write(hex ? ToHex(bytes) : bytes), nonce, key, counter);
            output.Write(hex || standard.IsTerminal ? "\n"u8 : []);
        }
        finally
        {
            CryptographicOperations.ZeroMemory(key);
        }
    }

    private static byte[] ToHex(ReadOnlySpan<byte> bytes) => Encoding.ASCII.GetBytes(Convert.ToHexStringLower(bytes));

    private static Stream OpenStandardInput(RawOptions options, Output output)
    {
        var input = new NamedInput("-");
        UsageException.ThrowIf(input.Identify().CollidesWith(output.Identity), UsageException.OutputIsInput);
        UsageException.ThrowIf(input.Competes(new(options.KeyFile ?? "")), UsageException.SecretIsInput);
        return input.Open();
    }
}
