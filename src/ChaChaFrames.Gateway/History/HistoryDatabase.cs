using Microsoft.Data.Sqlite;

namespace ChaChaFrames.Gateway;

/// <summary>
/// The SQLite file with each register's last value and each number's summaries. One thread may write while others
/// read. Damage throws <see cref="InvalidDataException"/>, and other failures <see cref="IOException"/>.
/// </summary>
internal sealed class HistoryDatabase : IDisposable
{
    private const int Version = 1;
    private const int ApplicationId = 0x43434648; // "CCFH"
    private const int Corrupt = 11, NotADatabase = 26;

    // In the column latest.time.
    private const long UnknownTime = 0;

    // Counts back over the steps that have rows, and not over the clock's, so a clock that jumps ahead expires nothing.
    // What is dated after now stays, for either it or the clock is wrong.
    private const string Expiry = """
        WITH RECURSIVE kept (start, rank) AS (
            SELECT ?2 + 1, 0 UNION ALL
            SELECT (SELECT max(start) FROM summary WHERE step = ?1 AND start < kept.start), rank + 1
            FROM kept WHERE rank < ?3 AND start IS NOT NULL)
        DELETE FROM summary WHERE step = ?1 AND start < (SELECT start FROM kept WHERE rank = ?3)
        """;

    // Time leads the key, so a write touches only the newest pages and expiry only the oldest, however large the file.
    private const string Schema = """
        CREATE TABLE summary (
            step INTEGER, start INTEGER, device INTEGER, register INTEGER,
            count INTEGER NOT NULL, sum REAL NOT NULL, low REAL NOT NULL, high REAL NOT NULL,
            PRIMARY KEY (step, start, device, register)) STRICT, WITHOUT ROWID;
        CREATE TABLE latest (
            device INTEGER, register INTEGER, time INTEGER NOT NULL, value ANY NOT NULL,
            PRIMARY KEY (device, register)) STRICT, WITHOUT ROWID;
        """;

    private readonly string _path;
    private readonly SqliteConnection _writer;

    /// <exception cref="InvalidDataException">The file is damaged, or from a newer release.</exception>
    public HistoryDatabase(string path)
    {
        // SQLite takes an empty file for an empty database, and gives its own files this one's permissions.
        if (!File.Exists(path))
        {
            UserFile.WriteSecret(path, [], CancellationToken.None);
        }

        _path = path;
        _writer = Connection(path, SqliteOpenMode.ReadWrite);
        try
        {
            Guard("open", Prepare);
        }
        catch
        {
            _writer.Dispose();
            throw;
        }
    }

    /// <summary>Hands over the last value of every register: the oldest first, and those of unknown age last.</summary>
    public void ReadLatest(Action<Reading> found) => Read(
        $"SELECT device, register, time, value FROM latest ORDER BY time = {UnknownTime}, time",
        [],
        row => found(new Reading(
            checked((uint)row.GetInt64(0)),
            row.GetByte(1),
            row.GetValue(3) switch
            {
                long integer => RegisterValue.FromInteger(checked((int)integer)),
                double real => RegisterValue.FromReal((float)real),
                var other => RegisterValue.FromString((string)other),
            },
            row.GetInt64(2) == UnknownTime ? null : DateTimeOffset.FromUnixTimeMilliseconds(row.GetInt64(2)))));

    /// <summary>A device's summaries over the period that ends now, oldest first.</summary>
    public List<(Slot Slot, Summary Summary)> ReadSummaries(uint device, Period period, DateTimeOffset now)
    {
        // Listing the steps makes one seek for each, where a range would pass over every other device.
        List<(Slot, Summary)> found = [];
        Read(
            """
            WITH RECURSIVE steps (start) AS (
                SELECT $oldest UNION ALL SELECT start + $step FROM steps LIMIT $steps)
            SELECT start, register, count, sum, low, high FROM summary
            WHERE step = $step AND start IN steps AND device = $device ORDER BY start
            """,
            [new("$oldest", period.OldestStep(now)), new("$step", period.StepSeconds), new("$steps", period.Steps),
                new("$device", device)],
            row => found.Add((new Slot(row.GetInt64(0), device, row.GetByte(1)), SummaryIn(row))));
        return found;
    }

    /// <summary>In one transaction, adds to every period and deletes what has expired.</summary>
    /// <param name="summaries">By the steps of <see cref="Period.Hour"/>.</param>
    /// <param name="latest">At most one for each register of a device.</param>
    /// <param name="now">What expiry is counted from.</param>
    public void Write(Dictionary<Slot, Summary> summaries, IEnumerable<Reading> latest, DateTimeOffset now) =>
        Guard("write", () =>
        {
            using SqliteTransaction transaction = _writer.BeginTransaction();
            using var expire = new Statement(_writer, Expiry, 3);
            using var replace = new Statement(_writer, "REPLACE INTO latest VALUES (?1, ?2, ?3, ?4)", 4);
            using var add = new Statement(
                _writer,
                """
                INSERT INTO summary VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE
                SET count = count + ?5, sum = sum + ?6, low = min(low, ?7), high = max(high, ?8)
                """,
                8);

            // In the order of the key, which keeps the pages in use few enough for SQLite's cache.
            KeyValuePair<Slot, Summary>[] sorted =
                [.. summaries.OrderBy(pair => (pair.Key.Start, pair.Key.Device, pair.Key.Register))];
            foreach (Period period in Period.All)
            {
                foreach (((long start, uint device, byte register), Summary s) in sorted)
                {
                    add.Run(period.StepSeconds, period.StepOf(start), device, register, s.Count, s.Sum, s.Low, s.High);
                }

                expire.Run(period.StepSeconds, now.ToUnixTimeSeconds(), period.Steps);
            }

            foreach (Reading reading in latest.OrderBy(reading => reading.Device))
            {
                long time = reading.Time?.ToUnixTimeMilliseconds() ?? UnknownTime;
                replace.Run(reading.Device, reading.Register, time, Box(reading.Value));
            }

            transaction.Commit();
        });

    public void Dispose() => _writer.Dispose();

    private static object Box(RegisterValue value) => value.Type switch
    {
        RegisterType.Integer => value.AsInteger(),
        RegisterType.Real => value.AsReal(),
        _ => value.AsString(),
    };

    private static Summary SummaryIn(SqliteDataReader row)
    {
        var summary = new Summary(row.GetInt64(2), row.GetDouble(3), row.GetDouble(4), row.GetDouble(5));
        if (summary.Count < 1 || !double.IsFinite(summary.Sum + summary.Low + summary.High))
        {
            throw new ArithmeticException("No readings have this summary.");
        }

        return summary;
    }

    private static SqliteConnection Connection(string path, SqliteOpenMode mode)
    {
        var settings =
            new SqliteConnectionStringBuilder { DataSource = path, Mode = mode, Pooling = false, DefaultTimeout = 2 };
        try
        {
            return new SqliteConnection(settings.ToString());
        }
        catch (TypeInitializationException error) when (error.GetBaseException() is DllNotFoundException)
        {
            throw new IOException("--web needs SQLite, and the tool has no build of it for this system.", error);
        }
    }

    private void Prepare()
    {
        _writer.Open();
        object?[] marks = [Run("PRAGMA application_id"), Run("PRAGMA user_version")];
        if (marks is [0L, 0L] && Run("SELECT count(*) FROM sqlite_schema") is 0L)
        {
            Run($"BEGIN; {Schema} PRAGMA application_id = {ApplicationId}; PRAGMA user_version = {Version}; COMMIT");
        }
        else if (marks is not [(long)ApplicationId, (long)Version])
        {
            throw new InvalidDataException($"{_path} is from a newer release, or is not a history file.");
        }

        // With a log, readers and the writer never wait for each other, and a power cut loses only the last writes.
        Run("PRAGMA journal_mode = WAL");
        Run("PRAGMA synchronous = NORMAL");
    }

    private object? Run(string sql)
    {
        using var command = new SqliteCommand(sql, _writer);
        return command.ExecuteScalar();
    }

    private void Read(string sql, SqliteParameter[] parameters, Action<SqliteDataReader> found) => Guard("read", () =>
    {
        using SqliteConnection connection = Connection(_path, SqliteOpenMode.ReadOnly);
        connection.Open();
        using var command = new SqliteCommand(sql, connection);
        command.Parameters.AddRange(parameters);
        using SqliteDataReader rows = command.ExecuteReader();
        while (rows.Read())
        {
            try
            {
                found(rows);
            }
            catch (Exception error) when (error
                is ArithmeticException or ArgumentException or InvalidCastException or InvalidOperationException)
            {
                // SQLite has no checksums, so damage can also show as a value that we never write.
                throw Damaged(error);
            }
        }
    });

    private void Guard(string action, Action work)
    {
        try
        {
            work();
        }
        catch (SqliteException error) when (error.SqliteErrorCode is Corrupt or NotADatabase)
        {
            throw Damaged(error);
        }
        catch (SqliteException error)
        {
            throw new IOException($"Cannot {action} {_path}: {error.Message}", error);
        }
    }

    private InvalidDataException Damaged(Exception cause) =>
        new($"{_path} is damaged. Moving it away starts an empty history.", cause);

    /// <summary>A statement with the parameters ?1, ?2 and so on, compiled once for many rows.</summary>
    private sealed class Statement : IDisposable
    {
        private readonly SqliteCommand _command;

        public Statement(SqliteConnection connection, string sql, int parameters)
        {
            _command = connection.CreateCommand();
            _command.CommandText = sql;
            _command.Parameters.AddRange(Enumerable.Range(1, parameters).Select(i => new SqliteParameter($"?{i}", 0)));
        }

        public void Run(params ReadOnlySpan<object> values)
        {
            for (int i = 0; i < values.Length; i++)
            {
                _command.Parameters[i].Value = values[i];
            }

            _command.ExecuteNonQuery();
        }

        public void Dispose() => _command.Dispose();
    }
}
