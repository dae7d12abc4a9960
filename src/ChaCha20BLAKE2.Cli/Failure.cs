using System.ComponentModel;
using System.Security.Cryptography;

namespace ChaCha20BLAKE2.Cli;

/// <summary>An exit code, and its cause in the words of this tool's options. The highest code is the worst.</summary>
internal sealed record Failure(int Code, string Message)
{
    public const int WrongData = 1;
    public const int Usage = 2;
    public const int InputOutput = 3;

    private static Failure Exhausted => new(InputOutput, "The system allows no more memory or threads. See ulimit -a.");

    /// <summary>The file to name before the message, if the message needs that.</summary>
    public NamedInput? File { get; init; }

    /// <summary>Null for a bug, which keeps its stack trace.</summary>
    public static Failure? From(Exception exception, string? adviceOnSecret = null) => exception switch
    {
        EncryptedFileException wrong => new(WrongData, wrong.Message + AdviceFor(wrong, adviceOnSecret)),
        ArgumentException { InnerException: EncryptedFileException cause } => new(Usage, LimitBehind(cause) is { } flag
            ? $"The cost is over the limit for opening a file. Raise {flag} as well, here and when the file is opened."
            : "The age format has no context. Leave out --context."),
        CryptographicException or InvalidDataException or ArgumentException { ParamName: "passphrase" } =>
            new(WrongData, exception.Message),

        // The last is for recipients that cannot be encrypted to, or not together.
        UsageException or PlatformNotSupportedException or ArgumentException { ParamName: null } =>
            new(Usage, exception.Message),
        IOException or UnauthorizedAccessException or InsufficientMemoryException =>
            new(InputOutput, exception.Message),

        // .NET starts a thread for signals and the console when they are first used.
        TypeInitializationException
            when exception.GetBaseException() is IOException or Win32Exception or OutOfMemoryException => Exhausted,
        OutOfMemoryException or TaskSchedulerException or Win32Exception => Exhausted,
        _ => null,
    };

    private static string? LimitBehind(EncryptedFileException refusal) => refusal.OptionName switch
    {
        nameof(EncryptedFileOptions.MaxArgon2Passes) or nameof(EncryptedFileOptions.MaxArgon2MemoryMiB) =>
            "--max-passes or --max-memory",
        nameof(EncryptedFileOptions.MaxScryptWorkFactor) => "--max-work-factor",
        _ => null,
    };

    private static string? AdviceFor(EncryptedFileException exception, string? adviceOnSecret) => exception switch
    {
        _ when LimitBehind(exception) is { } flag => $" If you trust the file, raise {flag}.",
        { OptionName: nameof(EncryptedFileOptions.Context) } =>
            " Leave out --context. To give it one, rekey it with --format cb2.",
        { Error: EncryptedFileError.WrongSecretKind } =>
            " A key takes --key-file; a public key, -i; a passphrase, --passphrase-file or the prompt.",
        { Error: EncryptedFileError.WrongSecretOrContext } => adviceOnSecret,
        _ => null,
    };
}
