using System.Diagnostics;
using System.Linq.Expressions;
using System.Reflection;
using Microsoft.EntityFrameworkCore.Infrastructure;
using Microsoft.EntityFrameworkCore.Query;
using Microsoft.EntityFrameworkCore.Query.SqlExpressions;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Puts the row's key beside each read of a bound column, for <see cref="OpeningRewriter"/>.</summary>
internal sealed class BoundReadRewriter : ExpressionVisitor
{
    private static readonly MethodInfo ReadValue =
        Microsoft.EntityFrameworkCore.Infrastructure.ExpressionExtensions.ValueBufferTryReadValueMethod;

    public static bool IsInRow(MethodCallExpression call) => call.Method.DeclaringType == typeof(BoundReadRewriter);

    protected override Expression VisitExtension(Expression node) => node switch
    {
        ShapedQueryExpression query => query.UpdateShaperExpression(Visit(query.ShaperExpression)),

        // EF Core reads an optional owned entity's columns once beforehand, to see whether it is there.
        RelationalStructuralTypeShaperExpression shaper
            when Visit(shaper.MaterializationCondition) is LambdaExpression condition
                && condition != shaper.MaterializationCondition => new Shaper(shaper, condition),
        SelectExpression => node,
        _ => base.VisitExtension(node),
    };

    protected override Expression VisitMethodCall(MethodCallExpression node)
    {
        if (!node.Method.IsGenericMethod
            || node.Method.GetGenericMethodDefinition() != ReadValue
            || node.Arguments is not [var buffer, _, ConstantExpression { Value: IProperty property }]
            || EncryptedColumn.Of(property) is not { IsBound: true })
        {
            return base.VisitMethodCall(node);
        }

        var row = new RowKey(property);
        Expression key = Expression.NewArrayInit(
            typeof(object),
            row.Parts.Select(
                part => buffer.CreateValueBufferReadValueExpression(typeof(object), part.GetIndex(), part)));
        Expression encoded = Expression.Call(Expression.Constant(row), nameof(RowKey.Encode), null, key);
        return Expression.Call(typeof(BoundReadRewriter), nameof(InRow), [node.Type], encoded, node);
    }

    private static T InRow<T>(byte[]? row, T read) => throw new UnreachableException();

    private sealed class Shaper(StructuralTypeShaperExpression like, LambdaExpression condition)
        : RelationalStructuralTypeShaperExpression(
            like.StructuralType, like.ValueBufferExpression, like.IsNullable, condition, like.Type);
}
