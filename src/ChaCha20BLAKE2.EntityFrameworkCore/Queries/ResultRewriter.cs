using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore.Query;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>
/// Rewrites a query's last Select, the one part that EF Core can run in this process. There a bound value is opened
/// with its row's key, and what is computed from an encrypted value or a secret parameter is kept out of the SQL.
/// </summary>
internal sealed class ResultRewriter(QueryCompilationContext context, SecretParameters secrets) : ExpressionVisitor
{
    private readonly DerivedParameters _parameters = new(context, "open");

    public Expression Rewrite(Expression query)
    {
        if (query is not MethodCallExpression call || call.Method.DeclaringType != typeof(Queryable))
        {
            return query;
        }

        return (call.Method.Name, call.Arguments) switch
        {
            ("Select", [var source, UnaryExpression { Operand: LambdaExpression selector }]) => call.Update(
                null, [source, Expression.Lambda(selector.Type, Visit(selector.Body), selector.Parameters)]),
            ("First" or "FirstOrDefault" or "Single" or "SingleOrDefault" or "Last" or "LastOrDefault", [var source]) =>
                call.Update(null, [Rewrite(source)]),
            ("ElementAt" or "ElementAtOrDefault", [var source, var index]) =>
                call.Update(null, [Rewrite(source), index]),
            _ => query,
        };
    }

    /// <summary>Wraps a value in a call that has no translation to SQL.</summary>
    public static Expression InProcess(Expression value) =>
        Expression.Call(typeof(ResultRewriter), nameof(Decrypted), [value.Type], value);

    public static bool IsInProcess(Expression node) => node is MethodCallExpression
    {
        Method.Name: nameof(Decrypted), Arguments: [QueryParameterExpression],
    } call && call.Method.DeclaringType == typeof(ResultRewriter);

    public override Expression Visit(Expression? node) => node switch
    {
        // A subquery runs in the database.
        null or LambdaExpression or QueryRootExpression => node!,
        MethodCallExpression call when call.Method.DeclaringType == typeof(Queryable) => node,

        // So does a test for null, which needs no value. In this process, == would compare two objects' addresses.
        MemberExpression { Member.Name: nameof(Nullable<>.HasValue), Expression: { } value }
            when IsEncrypted(value) => node,
        BinaryExpression { NodeType: ExpressionType.Equal or ExpressionType.NotEqual } test
            when (IsEncrypted(test.Left) || IsEncrypted(test.Right))
                && (test.Right is ConstantExpression { Value: null }
                    || test is { Method: null, Left.Type.IsValueType: false }) => node,
        MethodCallExpression { Method.Name: nameof(Equals) } test
            when test.Arguments.Append(test.Object).Any(IsEncryptedObject) => node,

        QueryParameterExpression when secrets.ColumnOf(node) is not null => InProcess(node),

        // An outer join gives null for a value type too, which only a cast to nullable can take.
        UnaryExpression { NodeType: ExpressionType.Convert } cast when Opened(cast.Operand) is { } value =>
            Expression.Convert(value, cast.Type),
        _ => Opened(node) is { } value ? Expression.Convert(value, node.Type) : base.Visit(node),
    };

    private static T Decrypted<T>(T value) => value;

    private static object? Open(BoundColumn bound, byte[]? box, object?[] key) =>
        bound.Column.Open(bound.Keys, box, bound.Row.Encode(key));

    private static Type OrNull(Type type) => type.IsValueType
        ? typeof(Nullable<>).MakeGenericType(Operands.Underlying(type))
        : type;

    private bool IsEncrypted(Expression node) =>
        PropertyAccess.Of(Operands.WithoutCasts(node), context.Model) is not null;

    private bool IsEncryptedObject(Expression? node) => node is not null && IsEncrypted(node)
        && Operands.WithoutCasts(node).Type is { IsValueType: false } type && type != typeof(string);

    /// <summary>The value of an encrypted property, as a type that can be null. Null for anything else.</summary>
    private Expression? Opened(Expression node) => PropertyAccess.Of(node, context.Model) switch
    {
        { Column.IsBound: true } access => OpenedWithKey(node, access),
        not null when node.Type != typeof(byte[]) => InProcess(Expression.Convert(node, OrNull(node.Type))),
        _ => null,
    };

    private UnaryExpression OpenedWithKey(Expression node, PropertyAccess access)
    {
        var row = new RowKey(access.Property);
        EncryptedColumn column = access.Column;
        IEnumerable<Expression> key = row.Parts
            .Select(part => Expression.Convert(access.Sibling(part.Name, OrNull(part.ClrType)), typeof(object)));
        Expression value = Expression.Call(
            ((Delegate)Open).Method,
            _parameters.Add(query => new BoundColumn(column, row, EncryptionKeys.Of(query))),
            RawBoxTranslator.BoxOf(node),
            Expression.NewArrayInit(typeof(object), key));
        return Expression.Convert(value, OrNull(access.Property.ClrType));
    }

    private sealed record BoundColumn(EncryptedColumn Column, RowKey Row, EncryptionKeys Keys);
}
