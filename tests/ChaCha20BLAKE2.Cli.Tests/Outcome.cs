using System.Text;

namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>How a process ended, and what it wrote.</summary>
public sealed record Outcome(int ExitCode, byte[] Output, string Error)
{
    public string Text => Encoding.UTF8.GetString(Output);

    public Outcome Succeeded()
    {
        Assert.True(ExitCode == 0, $"Exit code {ExitCode}: {Error}");
        return this;
    }

    /// <summary>Asserts the exit code, and a single line on standard error that holds these words.</summary>
    public void Failed(int exitCode, string words)
    {
        Assert.Contains(words, Error);
        Assert.StartsWith("chacha20: ", Assert.Single(Error.TrimEnd().Split('\n')));
        Assert.Equal(exitCode, ExitCode);
    }
}
