using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore.Query;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>
/// Makes parameters that are computed from a query's own each time it runs. They have names of their own because
/// EF Core, given one name under two converters, may send the value of the first for both.
/// </summary>
internal sealed class DerivedParameters(QueryCompilationContext context, string prefix)
{
    private int _count;

    public QueryParameterExpression Add<T>(Func<QueryContext, T> compute)
    {
        ParameterExpression query = QueryCompilationContext.QueryContextParameter;
        LambdaExpression extractor = Expression.Lambda(Expression.Invoke(Expression.Constant(compute), query), query);
        return context.RegisterRuntimeParameter($"cb2_{prefix}{_count++}", extractor);
    }
}
