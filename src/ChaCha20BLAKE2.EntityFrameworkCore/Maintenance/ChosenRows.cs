using System.Data.Common;
using System.Linq.Expressions;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>SQL for the primary keys of the rows that a query names, in one entity type's tables.</summary>
internal sealed record ChosenRows(string Sql, DbParameter[] Parameters)
{
    /// <summary>Null for a type that is neither in the query's hierarchy nor owned by one that is.</summary>
    public static ChosenRows? Of(IEntityType type, IQueryable query, IEntityType queried)
    {
        if (RowsOf(type, query.Expression, queried) is not { } rows)
        {
            return null;
        }

        ParameterExpression row = Expression.Parameter(type.ClrType);
        Expression key = Expression.NewArrayInit(
            typeof(object),
            type.FindPrimaryKey()!.Properties.Select(
                part => Expression.Convert(Member(row, part.Name, part.ClrType), typeof(object))));
        using DbCommand command =
            query.Provider.CreateQuery(Call(nameof(Queryable.Select), rows, row, key, key.Type)).CreateDbCommand();
        var chosen = new ChosenRows(command.CommandText, [.. command.Parameters.Cast<DbParameter>()]);
        command.Parameters.Clear();
        return chosen;
    }

    private static Expression? RowsOf(IEntityType type, Expression query, IEntityType queried)
    {
        if (type.IsAssignableFrom(queried))
        {
            return query;
        }

        if (queried.IsAssignableFrom(type))
        {
            return Expression.Call(typeof(Queryable), nameof(Queryable.OfType), [type.ClrType], query);
        }

        if (type.FindOwnership() is not { PrincipalToDependent: { } navigation } ownership
            || RowsOf(ownership.PrincipalEntityType, query, queried) is not { } owners)
        {
            return null;
        }

        ParameterExpression owner = Expression.Parameter(ownership.PrincipalEntityType.ClrType);
        Type owned = navigation.IsCollection ? typeof(IEnumerable<>).MakeGenericType(type.ClrType) : type.ClrType;
        string method = navigation.IsCollection ? nameof(Queryable.SelectMany) : nameof(Queryable.Select);
        return Call(method, owners, owner, Member(owner, navigation.Name, owned), type.ClrType);
    }

    private static MethodCallExpression Member(Expression instance, string name, Type type) =>
        Expression.Call(typeof(EF), nameof(EF.Property), [type], instance, Expression.Constant(name));

    private static MethodCallExpression Call(
        string method, Expression source, ParameterExpression row, Expression body, Type result) =>
        Expression.Call(typeof(Queryable), method, [row.Type, result], source, Expression.Lambda(body, row));
}
