using System.CommandLine;
using static ChaChaFrames.Gateway.SharedOptions;

namespace ChaChaFrames.Gateway;

internal static class DecodeCommand
{
    // After a failure a file can be decoded again under a new state, so here speed comes before a small batch.
    private const int LargestFileBatch = 8192;

    public static Command Create()
    {
        var capture = new Argument<string>("CAPTURE")
        {
            Description = "Raw bytes from a node's serial line; - is standard input.",
            DefaultValueFactory = _ => "-",
        };
        var command = new Command("decode", "As monitor, from a file or standard input.") { capture, Devices, State };
        command.SetAction(async (arguments, cancellation) =>
        {
            using DevicesFile devices = arguments.LoadDevices();
            await using Stream input = Open(arguments.GetRequiredValue(capture));
            using FileCounterStore counters = await arguments.GetState().OpenAsync(StateFolder.Decode, cancellation);
            using var printer = ValuePrinter.ToStandardOutput();
            ValueMonitor monitor = input.CanSeek
                ? new(devices.Devices.Values, counters, printer.Print, Log.ReportAndWait, LargestFileBatch)
                : new(devices.Devices.Values, counters, printer.Print, Log.Report);

            // A pause in a file is the disk's, not the line's. A pipe or standard input may be a live line.
            var parser = new FrameParser(timeout: input.CanSeek ? Timeout.InfiniteTimeSpan : null);
            using var reader = new FrameReader(input, parser);
            await monitor.RunAsync(
                async stop =>
                {
                    while (await reader.ReadAsync(stop) is { } result)
                    {
                        await monitor.AddFromCaptureAsync(result, stop);
                    }
                },
                cancellation);
            Log.Write($"{Wording.Of(monitor.Totals)} Bytes of noise: {parser.DiscardedBytes}.");
        });
        return command;
    }

    private static Stream Open(string path) => path switch
    {
        "-" => StandardStreams.OpenInput(),
        _ when path.Length == 0 || Directory.Exists(UserPath.Resolve(path)) =>
            throw new ToolException(ExitCode.Usage, $"The capture must be a file, and '{path}' is not."),
        _ => StandardStreams.OpenInput(path),
    };
}
