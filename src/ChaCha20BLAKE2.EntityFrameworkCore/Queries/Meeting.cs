using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore.Query;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>
/// A place where a query's parameters meet an encrypted property, and so may be values of it: any test, a method of a
/// string, or a setter of ExecuteUpdate. A test within it is a place of its own.
/// </summary>
internal sealed record Meeting(EncryptedColumn Column, QueryParameterExpression[] Parameters)
{
    public static Meeting? At(Expression node, IModel model)
    {
        if (!IsTest(node)
            && node.Type != typeof(Tuple<Delegate, object>)
            && (node as MethodCallExpression)?.Object?.Type != typeof(string))
        {
            return null;
        }

        List<Expression> parts = Parts.Of(node);
        if (parts.Select(part => PropertyAccess.Of(part, model)).FirstOrDefault(found => found is not null)
            is not { } access)
        {
            return null;
        }

        // A number beside a text is a length or a position.
        bool takesNumbers = access.Property.ClrType.IsValueType;
        return new Meeting(
            access.Column,
            [.. parts.OfType<QueryParameterExpression>()
                .Where(parameter => !IsTest(parameter) && (takesNumbers || !IsNumber(parameter)))]);
    }

    public static bool IsTest(Expression node) => Operands.Underlying(node.Type) == typeof(bool);

    private static bool IsNumber(Expression node) =>
        Operands.Underlying(node.Type) is { IsPrimitive: true } or { IsEnum: true };

    private sealed class Parts : ExpressionVisitor
    {
        private readonly List<Expression> _found = [];

        public static List<Expression> Of(Expression node)
        {
            var parts = new Parts();
            parts.Visit(node);
            return parts._found;
        }

        public override Expression? Visit(Expression? node)
        {
            if (node is null)
            {
                return null;
            }

            _found.Add(node);
            bool standsApart = node is EntityQueryRootExpression || (IsTest(node) && _found.Count > 1);
            return standsApart ? node : base.Visit(node);
        }
    }
}
