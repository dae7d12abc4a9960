using ChaCha20BLAKE2.Cli.Terminal;

namespace ChaCha20BLAKE2.Cli.Secrets;

/// <summary>The questions of one command: one at a time, and each once, however many jobs wait for it.</summary>
internal sealed class Prompts
{
    private readonly Lock _turn = new();
    private volatile bool _hasFailed;

    /// <summary>Whether one got no answer, so that no other file would fare better.</summary>
    public bool HasFailed => _hasFailed;

    /// <param name="question">What to ask.</param>
    /// <param name="alternative">What to do instead if there is no terminal.</param>
    /// <param name="confirm">Whether the passphrase is a new one, and so is asked for twice.</param>
    public Lazy<string> Passphrase(string question, string alternative, bool confirm = false) => Once(() =>
    {
        string passphrase = HiddenPrompt.Ask(question, alternative);
        if (passphrase.Length == 0)
        {
            throw new InvalidDataException("The passphrase is empty.");
        }

        if (confirm && HiddenPrompt.Ask("The same again: ", alternative) != passphrase)
        {
            throw new InvalidDataException("The two passphrases differ.");
        }

        return passphrase;
    });

    /// <summary>It keeps a failure too, so that a job that was waiting does not ask again.</summary>
    public Lazy<string> Once(Func<string> ask) => new(() =>
    {
        lock (_turn)
        {
            try
            {
                return ask();
            }
            catch
            {
                _hasFailed = true;
                throw;
            }
        }
    });
}
