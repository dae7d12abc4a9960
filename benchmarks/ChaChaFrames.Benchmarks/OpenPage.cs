using System.Diagnostics;
using System.Text.Json;

namespace ChaChaFrames.Benchmarks;

/// <summary>Asks each second for what three open tabs would: a search, a device's charts, and the refusals.</summary>
internal sealed class OpenPage(int port, string token) : IDisposable
{
    private static readonly string[] Paths = ["devices?search=d", "devices/1", "devices/1/history/hour", "refusals"];

    private readonly HttpClient _http = new(new SocketsHttpHandler { UseProxy = false })
    {
        BaseAddress = new Uri($"http://127.0.0.1:{port}/api/"),
        DefaultRequestHeaders = { Authorization = new("Bearer", token) },
    };

    /// <returns>The seconds that each answer took. One that fails throws.</returns>
    public async Task<List<double>> WatchAsync(CancellationToken closing)
    {
        List<double> times = [];
        while (!closing.IsCancellationRequested)
        {
            foreach (string path in Paths)
            {
                long start = Stopwatch.GetTimestamp();
                await _http.GetByteArrayAsync(path, CancellationToken.None);
                times.Add(Stopwatch.GetElapsedTime(start).TotalSeconds);
            }

            await Task.Delay(1000, closing).ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
        }

        return times;
    }

    /// <returns>How many refusals the page counts, once it has those that are expected or the time is up.</returns>
    public async Task<long> AwaitRefusalsAsync(long expected, TimeSpan patience)
    {
        for (var waited = Stopwatch.StartNew(); ; await Task.Delay(100))
        {
            JsonElement answer = JsonElement.Parse(await _http.GetByteArrayAsync("refusals"));
            long refused = answer.GetProperty("status").GetProperty("refused").GetInt64();
            if (refused >= expected || waited.Elapsed > patience)
            {
                return refused;
            }
        }
    }

    public void Dispose() => _http.Dispose();
}
