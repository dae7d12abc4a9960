namespace ChaChaFrames.Gateway;

/// <summary>
/// Lines for the operator. Control characters are replaced, since text from files and brokers passes here.
/// </summary>
internal sealed class Log(Action<string> writeLine)
{
    public static Log StandardError { get; } = new(line => Console.Error.WriteLine(line));

    public void Write(string line) => writeLine(string.Concat(line.Select(c => char.IsControl(c) ? '?' : c)));
}
