using System.Collections;
using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore.Query;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Turns a comparison of a property with the caller's values into one of their digests.</summary>
internal sealed class LookupRewriter(QueryCompilationContext context) : ExpressionVisitor
{
    private readonly DerivedParameters _parameters = new(context, "digest");

    protected override Expression VisitBinary(BinaryExpression node) =>
        node.NodeType is ExpressionType.Equal or ExpressionType.NotEqual && Equality(node.Left, node.Right) is { } equal
            ? Expression.MakeBinary(node.NodeType, equal.Left, equal.Right)
            : base.VisitBinary(node);

    protected override Expression VisitMethodCall(MethodCallExpression node)
    {
        Expression[] operands = node.Object is null ? [.. node.Arguments] : [node.Object, .. node.Arguments];
        bool isOfFramework = node.Method.DeclaringType?.Namespace?.Split('.')[0] == nameof(System);
        Expression? rewritten = (node.Method.Name, operands) switch
        {
            (nameof(Equals), [var left, var right]) => Equality(left, right),
            (nameof(Enumerable.SequenceEqual), [var left, var right]) when isOfFramework => Equality(left, right),
            (nameof(Enumerable.Contains), [var list, var item]) when isOfFramework && IsList(list.Type) =>
                Membership(list, item) ?? Search(list, item) ?? Untranslated(node, list),
            _ => null,
        };
        return rewritten ?? base.VisitMethodCall(node);
    }

    // What Contains means for a string or an IPNetwork cannot be told from digests.
    private static bool IsList(Type type) => type != typeof(string) && typeof(IEnumerable).IsAssignableFrom(type);

    private static byte[]? Digest(QueryContext query, PropertyAccess access, object? value)
    {
        try
        {
            value = Operands.AsValueOf(access.Property, value);
        }
        catch (OverflowException)
        {
            // No byte equals 300, and no digest is empty.
            return [];
        }

        return access.Column.Digest(EncryptionKeys.Of(query), value);
    }

    private BinaryExpression? Equality(Expression left, Expression right) =>
        Comparison(left, right) ?? Comparison(right, left);

    private BinaryExpression? Comparison(Expression property, Expression other)
    {
        // A test for null needs no digest.
        if (other is ConstantExpression { Value: null } || WithLookup(property) is not { } access
            || Operands.ValueOf(other) is not { } value)
        {
            return null;
        }

        return Expression.Equal(LookupOf(access), _parameters.Add(query => Digest(query, access, value(query))));
    }

    private MethodCallExpression? Membership(Expression list, Expression item)
    {
        if (WithLookup(item) is not { } access || Operands.ValueOf(list) is not { } values)
        {
            return null;
        }

        QueryParameterExpression digests = _parameters.Add(query => values(query) is IEnumerable given
            ? given.Cast<object?>().Select(value => Digest(query, access, value)).ToArray()
            : []);
        return Expression.Call(
            QueryableMethods.Contains.MakeGenericMethod(typeof(byte[])),
            new ParameterQueryRootExpression(typeof(byte[]), digests),
            LookupOf(access));
    }

    /// <summary>Turns <c>rows.Select(row => row.Email).Contains(value)</c> into Any.</summary>
    private MethodCallExpression? Search(Expression list, Expression item) =>
        list is MethodCallExpression
        {
            Method.Name: nameof(Queryable.Select),
            Arguments: [var rows, UnaryExpression { Operand: LambdaExpression { Parameters: [var row] } selector }],
        }
        && Comparison(selector.Body, item) is { } test
            ? Expression.Call(
                QueryableMethods.AnyWithPredicate.MakeGenericMethod(row.Type),
                Visit(rows),
                Expression.Lambda(test, row))
            : null;

    // Npgsql would search an encrypted list as bytes, and fail with a cast that names no property.
    private Expression? Untranslated(MethodCallExpression contains, Expression list) =>
        list.Type != typeof(byte[]) && PropertyAccess.Of(list, context.Model) is not null
            ? ReplacingExpressionVisitor.Replace(list, ResultRewriter.InProcess(list), contains)
            : null;

    private Expression LookupOf(PropertyAccess access) =>
        (access with { Instance = Visit(access.Instance) }).Sibling(access.Column.LookupName!, typeof(byte[]));

    private PropertyAccess? WithLookup(Expression expression) =>
        PropertyAccess.Of(Operands.WithoutCasts(expression), context.Model)
            is { Column.LookupName: not null } access ? access : null;
}
