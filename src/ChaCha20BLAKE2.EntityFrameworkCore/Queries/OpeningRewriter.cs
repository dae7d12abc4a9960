using System.Linq.Expressions;
using System.Reflection;
using Microsoft.EntityFrameworkCore.Query;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>
/// Rewrites the finished code of a query: where that would call a <see cref="BoxConverter{T}"/>, it opens the box with
/// the keys of the running query. So the code is shared by all contexts, and holds no key.
/// </summary>
internal sealed class OpeningRewriter : ExpressionVisitor
{
    private static readonly MethodInfo FromProvider = ((Delegate)Keyless.FromProvider).Method;
    private static readonly Expression KeysOfQuery = Expression.Call(
        ((Func<QueryContext, EncryptionKeys>)EncryptionKeys.Of).Method, QueryCompilationContext.QueryContextParameter);
    private static readonly ParameterExpression Keys = Expression.Variable(typeof(EncryptionKeys), "keys");

    private Expression _row = Expression.Constant(null, typeof(byte[]));

    /// <summary>The keys are fetched as the query starts, which is when its filters read the context too.</summary>
    public static Expression Rewrite(Expression code)
    {
        Expression opening = new OpeningRewriter().Visit(code);
        return opening == code ? code : Expression.Block([Keys], Expression.Assign(Keys, KeysOfQuery), opening);
    }

    // For an entity's property, EF Core invokes the converter's delegate.
    protected override Expression VisitInvocation(InvocationExpression node) =>
        node is { Expression: MemberExpression { Expression: { } converter }, Arguments: [var box] }
        && converter.Type.IsAssignableTo(typeof(IBoxConverter))
            ? Expression.Convert(Open(Expression.Property(converter, nameof(IBoxConverter.Column)), box), node.Type)
            : base.VisitInvocation(node);

    protected override Expression VisitMethodCall(MethodCallExpression node)
    {
        // For a value on its own, it copies the converter's body.
        if (node.Method == FromProvider)
        {
            return Open(node.Arguments[0], node.Arguments[1]);
        }

        if (!BoundReadRewriter.IsInRow(node))
        {
            return base.VisitMethodCall(node);
        }

        Expression outer = _row;
        _row = node.Arguments[0];
        Expression read = Visit(node.Arguments[1]);
        _row = outer;
        return read;
    }

    // The code that tells one result from the next is compiled already, but comes with its source.
#pragma warning disable EF9100
    protected override Expression VisitExtension(Expression node) =>
        node is LiftableConstantExpression { ResolverExpression.Body: LambdaExpression source }
        && Visit(source) is var opening && opening != source
            ? opening
            : node;
#pragma warning restore EF9100

    private MethodCallExpression Open(Expression column, Expression box) =>
        Expression.Call(column, nameof(EncryptedColumn.Open), null, Keys, box, _row);
}
