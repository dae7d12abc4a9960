using System.Collections.Concurrent;

namespace ChaChaFrames.Gateway;

/// <summary>
/// Lines for the operator. A thread of its own writes them, so a reader that stalls holds up neither frames nor the
/// exit. Text from files, brokers and the command line passes here, so control characters are spelled out and anything
/// shaped like a key is hidden.
/// </summary>
internal static class Log
{
    public const int MostWaiting = 16_384;

    private static readonly BlockingCollection<Notice> Waiting = [];
    private static int _unwritten;
    private static long _dropped;

    static Log()
    {
        new Thread(WriteWaiting) { IsBackground = true }.Start();
        AppDomain.CurrentDomain.ProcessExit += (_, _) => Flush();
    }

    /// <summary>Never waits. When too many notices are waiting, this one is dropped and counted.</summary>
    public static void Report(Notice notice)
    {
        if (Waiting.Count >= MostWaiting)
        {
            Interlocked.Increment(ref _dropped);
            return;
        }

        Add(notice);
    }

    /// <summary>For work that can wait for the reader, as a file's frames can.</summary>
    public static void ReportAndWait(Notice notice)
    {
        Flush();
        WriteLine(notice);
    }

    /// <summary>One of a command's few own lines, which are never dropped for lack of room.</summary>
    public static void Write(string line) => Add(new Notice.Line(line));

    private static void Add(Notice notice)
    {
        Interlocked.Increment(ref _unwritten);
        Waiting.Add(notice);
    }

    // Five seconds at most. They are counted in naps, so that a process that was suspended still gets its turn.
    private static void Flush()
    {
        for (int naps = 0; naps < 1000 && Volatile.Read(ref _unwritten) > 0; naps++)
        {
            Thread.Sleep(5);
        }
    }

    private static void WriteWaiting()
    {
        for (long written = 1; ; written++)
        {
            WriteLine(Waiting.Take());
            bool isTimeToTell = Waiting.Count == 0 || written % MostWaiting == 0;
            if (isTimeToTell && Interlocked.Exchange(ref _dropped, 0) is > 0 and var lost)
            {
                WriteLine(new Notice.Line($"Notices dropped while standard error was not read: {lost}."));
            }

            Interlocked.Decrement(ref _unwritten);
        }
    }

    // A long token in the page's address would be hidden as if it were a key.
    private static void WriteLine(Notice notice) => Console.Error.WriteLine(
        notice is Notice.PageServed ? Wording.Of(notice) : SafeText.Message(Wording.Of(notice)));
}
