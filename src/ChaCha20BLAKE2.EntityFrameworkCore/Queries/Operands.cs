using System.Globalization;
using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore.Query;
using Microsoft.EntityFrameworkCore.Query.SqlExpressions;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Sees what an operand of a query stands for.</summary>
internal static class Operands
{
    /// <summary>How to get a value that the caller supplies, or null if the expression depends on a row.</summary>
    public static Func<QueryContext, object?>? ValueOf(Expression expression) => expression switch
    {
        ConstantExpression { Value: not IQueryable } constant => _ => constant.Value,
        SqlConstantExpression constant => _ => constant.Value,
        QueryParameterExpression parameter => query => query.Parameters[parameter.Name],
        SqlParameterExpression parameter => query => query.Parameters[parameter.InvariantName],
        ParameterQueryRootExpression list => ValueOf(list.QueryParameterExpression),
        InlineQueryRootExpression list => ArrayOf(list.ElementType, list.Values),
        NewArrayExpression { NodeType: ExpressionType.NewArrayInit } list =>
            ArrayOf(list.Type.GetElementType()!, list.Expressions),
        NewExpression { Constructor: { } constructor } made when ArrayOf(typeof(object), made.Arguments) is { } given =>
            query => constructor.Invoke((object?[])given(query)!),
        MethodCallExpression { Method.Name: nameof(Queryable.AsQueryable), Arguments: [var list] } => ValueOf(list),
        _ when WithoutCasts(expression) is var inner && inner != expression => ValueOf(inner),
        _ => null,
    };

    /// <summary>Drops casts that change no value: to object, to or from nullable, of an enum, and widening.</summary>
    public static Expression WithoutCasts(Expression expression) => expression switch
    {
        UnaryExpression { NodeType: ExpressionType.Convert, Method: null, Operand: var inner } cast
            when cast.Type.IsAssignableFrom(inner.Type) || Underlying(cast.Type) == Underlying(inner.Type)
                || Underlying(inner.Type).IsEnum || Widens(inner.Type, cast.Type) => WithoutCasts(inner),
        MemberExpression { Member.Name: nameof(Nullable<>.Value), Expression: { } inner }
            when Underlying(inner.Type) != inner.Type => WithoutCasts(inner),
        _ => expression,
    };

    public static Type Underlying(Type type) => Nullable.GetUnderlyingType(type) ?? type;

    /// <summary>Undoes such a cast: C# compares an enum, a char or a small integer as a wider number.</summary>
    /// <exception cref="OverflowException">The property can hold no such value.</exception>
    public static object? AsValueOf(IProperty property, object? value)
    {
        Type type = Underlying(property.ClrType);
        if (value is null || type.IsInstanceOfType(value) || !(type.IsPrimitive || type.IsEnum))
        {
            return value;
        }

        object number = Convert.ChangeType(value, Type.GetTypeCode(type), CultureInfo.InvariantCulture);
        return type.IsEnum ? Enum.ToObject(type, number) : number;
    }

    private static bool Widens(Type from, Type to)
    {
        TypeCode narrow = Type.GetTypeCode(Underlying(from));
        return (Underlying(to) == typeof(int) && narrow is >= TypeCode.Char and <= TypeCode.UInt16)
            || (Underlying(to) == typeof(long) && narrow is >= TypeCode.Char and <= TypeCode.UInt32);
    }

    private static Func<QueryContext, object?>? ArrayOf(Type element, IEnumerable<Expression> items)
    {
        Func<QueryContext, object?>?[] values = [.. items.Select(ValueOf)];
        return values.Contains(null) ? null : query =>
        {
            var array = Array.CreateInstance(element, values.Length);
            Array.ConvertAll(values, value => value!(query)).CopyTo(array, 0);
            return array;
        };
    }
}
