using System.Linq.Expressions;
using System.Runtime.CompilerServices;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests.Differential;

/// <summary>One query or write, with its source text.</summary>
internal sealed record Shape(Func<Firm, object> Run, string Text)
{
    public static Shape Of(Func<Firm, object> run, [CallerArgumentExpression(nameof(run))] string text = "") =>
        new(run, text);

    public static Shape Where(
        Expression<Func<Person, bool>> test, [CallerArgumentExpression(nameof(test))] string text = "") =>
        new(db => db.People.Where(test).Select(p => p.Id), $"Where({text})");

    public static Shape Select<T>(
        Expression<Func<Person, T>> value, [CallerArgumentExpression(nameof(value))] string text = "") =>
        new(db => db.People.AsNoTracking().Select(value), $"Select({text})");

    public static Shape Compiled<TValue, T>(
        TValue value,
        Expression<Func<Firm, TValue, T>> query,
        [CallerArgumentExpression(nameof(value))] string valueText = "",
        [CallerArgumentExpression(nameof(query))] string text = "") =>
        new(db => EF.CompileQuery(query)(db, value), $"Compiled({valueText}, {text})");

    public static Shape Save(Action<Firm> change, [CallerArgumentExpression(nameof(change))] string text = "") => new(
        db =>
        {
            change(db);
            return db.SaveChanges() > 0;
        },
        $"Save({text})");
}
