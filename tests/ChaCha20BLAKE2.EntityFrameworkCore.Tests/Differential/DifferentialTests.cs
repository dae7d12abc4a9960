using System.Collections;
using System.Data.Common;
using System.Text;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.RegularExpressions;
using Microsoft.EntityFrameworkCore.Diagnostics;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests.Differential;

/// <summary>
/// Runs each shape on a plain model and on its encrypted twin. The twin gives the same answer or, for a shape that is
/// listed as refused, an error that names the property. Either way it sends no plaintext.
/// </summary>
public abstract class DifferentialTests : IDisposable
{
    private static readonly JsonSerializerOptions Json = new() { ReferenceHandler = ReferenceHandler.IgnoreCycles };

    private readonly Database _plain, _encrypted;
    private readonly Wiretap _plainWire = new(), _wire = new();

    protected DifferentialTests(Database plain, Database encrypted)
    {
        _plain = plain;
        _encrypted = encrypted;
        foreach (bool encrypts in (bool[])[false, true])
        {
            using Firm db = Open(encrypts);
            Database.CreateTables(db);
            db.Fill();
        }
    }

    public void Dispose()
    {
        _plain.Dispose();
        _encrypted.Dispose();
        GC.SuppressFinalize(this);
    }

    [Fact]
    public void ThereAreEnoughShapesAndALeakWouldBeSeen()
    {
        Shape[] all = [.. Queries.Working(), .. Queries.Refused(), .. Writes.Working(), .. Writes.Refused()];
        Assert.InRange(all.DistinctBy(shape => shape.Text).Count(), 200, int.MaxValue);
        Assert.NotEmpty(_plainWire.TakeLeaks());
        Assert.Empty(_wire.TakeLeaks());
    }

    [Fact]
    public void QueriesGiveTheSameAnswer() => Compare(Queries.Working(), refused: false, writes: false);

    [Fact]
    public void OtherQueriesNameTheProperty() => Compare(Queries.Refused(), refused: true, writes: false);

    [Fact]
    public void WritesLeaveTheSameRows() => Compare(Writes.Working(), refused: false, writes: true);

    [Fact]
    public void OtherWritesNameTheProperty() => Compare(Writes.Refused(), refused: true, writes: true);

    private static string Show(object result) => result is IEnumerable rows and not string
        ? string.Join('\n', rows.Cast<object>().Select(row => JsonSerializer.Serialize(row, Json)).Order())
        : JsonSerializer.Serialize(result, Json);

    private static string Rows(Firm db)
    {
        db.ChangeTracker.Clear();
        if (db is EncryptedFirm && db.VerifyEncryptionAsync().GetAwaiter().GetResult() is { IsSound: false } report)
        {
            return report.ToString();
        }

        return Show(db.People.AsNoTracking()) + Show(db.Items.AsNoTracking());
    }

    /// <summary>The message gives an encrypted property that the shape uses, with its type.</summary>
    private static bool Names(Exception fault, Shape shape) => fault is InvalidOperationException
        && Regex.Match(fault.Message, @"\b(?:Person|Employee|Item|Home|Phone|Card)\.(\w+)\b") is { Success: true } name
        && (shape.Text.Contains(name.Groups[1].Value, StringComparison.Ordinal) || name.Groups[1].Value == "Digits");

    private Firm Open(bool encrypts) => encrypts
        ? new EncryptedFirm(_encrypted.Use(new DbContextOptionsBuilder<EncryptedFirm>())
            .UseEncryption(Keys.Old, Keys.Lookup).AddInterceptors(_wire).Options)
        : new Firm(_plain.Use(new DbContextOptionsBuilder<Firm>()).AddInterceptors(_plainWire).Options);

    private void Compare(Shape[] shapes, bool refused, bool writes)
    {
        List<string> faults = [];
        foreach (Shape shape in shapes)
        {
            (string wanted, Exception plainFault) = Run(shape, encrypts: false, writes);
            (string given, Exception fault) = Run(shape, encrypts: true, writes);
            bool isRight = refused ? Names(fault, shape) : fault is null && given == wanted;
            if (!isRight || plainFault is not null)
            {
                faults.Add($"{shape.Text}\n plain: {plainFault?.Message ?? wanted}\n twin: {fault?.Message ?? given}");
            }

            faults.AddRange(_wire.TakeLeaks().Select(command => $"{shape.Text}\n sent: {command}"));
        }

        Assert.True(faults.Count == 0, string.Join("\n\n", faults));
    }

    private (string Answer, Exception Fault) Run(Shape shape, bool encrypts, bool writes)
    {
        using Firm db = Open(encrypts);
        try
        {
            return (writes ? db.Database.CreateExecutionStrategy().Execute(Write) : Show(shape.Run(db)), null);
        }
        catch (Exception e)
        {
            return (null, e);
        }

        string Write()
        {
            using IDisposable neverCommitted = db.Database.BeginTransaction();
            return Show(shape.Run(db)) + Rows(db);
        }
    }

    /// <summary>Notes each command that has a marked text in it or in a parameter, as text, bytes or hex.</summary>
    private sealed class Wiretap : DbCommandInterceptor
    {
        private static readonly byte[] MarkBytes = Encoding.UTF8.GetBytes(Firm.Mark);
        private static readonly Regex Marked =
            new($@"{Firm.Mark}|['""](\\x)?{Convert.ToHexString(MarkBytes)}", RegexOptions.IgnoreCase);

        private readonly List<string> _leaks = [];

        public string[] TakeLeaks()
        {
            string[] leaks = [.. _leaks];
            _leaks.Clear();
            return leaks;
        }

        public override DbCommand CommandInitialized(CommandEndEventData eventData, DbCommand result)
        {
            string sent = $"{result.CommandText} {Text(result.Parameters.Cast<DbParameter>().Select(p => p.Value))}";
            if (Marked.IsMatch(sent))
            {
                _leaks.Add(sent);
            }

            return result;
        }

        private static string Text(object value) => value switch
        {
            // A box or a digest is random, and would spell the mark now and then.
            byte[] bytes => bytes.AsSpan().StartsWith(MarkBytes) ? Encoding.UTF8.GetString(bytes) : "",
            IEnumerable list and not string => string.Join(' ', list.Cast<object>().Select(Text)),
            _ => $"{value}",
        };
    }
}
