using System.Linq.Expressions;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>
/// Refuses a method of an encrypted value in a filter or an ordering. <see cref="BoxGuard"/> would too, but sees only
/// what EF Core can translate, whose own error does not say that encryption is the cause.
/// </summary>
internal sealed class CallGuard(IModel model) : ExpressionVisitor
{
    private bool _inDatabase;

    protected override Expression VisitMethodCall(MethodCallExpression node)
    {
        if (_inDatabase && node.Method.Name != nameof(Equals))
        {
            foreach (Expression operand in node.Arguments.Append(node.Object).OfType<Expression>())
            {
                if (PropertyAccess.Of(Operands.WithoutCasts(operand), model) is { } access)
                {
                    throw BoxGuard.Refusal(access.Column, BoxGuard.Compute);
                }
            }
        }

        if (node.Method.DeclaringType != typeof(Queryable) || node.Arguments is not [var source, var lambda])
        {
            return base.VisitMethodCall(node);
        }

        Visit(source);
        bool outer = _inDatabase;
        _inDatabase |= node.Method.Name is "Where" or "Any" or "All" or "Count" or "LongCount"
            or "OrderBy" or "OrderByDescending" or "ThenBy" or "ThenByDescending";
        Visit(lambda);
        _inDatabase = outer;
        return node;
    }
}
