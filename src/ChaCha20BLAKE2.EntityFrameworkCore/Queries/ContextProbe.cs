using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore.Query;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>
/// Finds a query's context, which EF Core tells only to the query's own code. A query with this tag is compiled to
/// code that returns the context, and sends nothing.
/// </summary>
internal static class ContextProbe
{
    public const string Tag = "ChaCha20BLAKE2: context";

    public static Expression Code { get; } =
        Expression.Property(QueryCompilationContext.QueryContextParameter, nameof(QueryContext.Context));

    public static DbContext ContextOf<T>(IQueryable<T> query)
    {
        if (query.Provider.Execute<object>(query.TagWith(Tag).Expression) is not DbContext context)
        {
            throw new InvalidOperationException(
                "The query is not one of an EF Core context with a key ring. Call UseEncryption on its options.");
        }

        return context;
    }
}
