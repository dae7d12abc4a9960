using System.Diagnostics.CodeAnalysis;
using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore.Infrastructure;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>A place where a LINQ query reads an encrypted property.</summary>
internal sealed record PropertyAccess(Expression Instance, IProperty Property, EncryptedColumn Column)
{
    /// <summary>
    /// Null also where it is not certain which property is meant. <see cref="BoxGuard"/> judges those.
    /// </summary>
    public static PropertyAccess? Of(Expression expression, IModel model) =>
        IsMember(expression, out Expression? instance, out string? name)
        && TypesOf(instance, model).Select(type => type.FindProperty(name)).Distinct().ToArray() is [{ } property]
        && EncryptedColumn.Of(property) is { } column
            ? new PropertyAccess(instance, property, column)
            : null;

    /// <summary>Reads another property of the same entity.</summary>
    public Expression Sibling(string name, Type type) =>
        Expression.Call(typeof(EF), nameof(EF.Property), [type], Instance, Expression.Constant(name));

    private static bool IsMember(
        Expression expression, [NotNullWhen(true)] out Expression? instance, [NotNullWhen(true)] out string? name)
    {
        if (expression is MemberExpression { Expression: { } owner } member)
        {
            instance = owner;
            name = member.Member.Name;
            return true;
        }

        instance = null;
        name = null;
        return expression is MethodCallExpression call && call.TryGetEFPropertyArguments(out instance, out name);
    }

    private static ITypeBase[] TypesOf(Expression instance, IModel model)
    {
        // One class may be owned in several places, each with its own purpose, so the path to it comes first.
        if (IsMember(instance, out Expression? owner, out string? name)
            && TypesOf(owner, model).Select(type => Target(type, name)).OfType<ITypeBase>().ToArray() is [_, ..] found)
        {
            return found;
        }

        // Generic code casts to an interface or to object.
        if (instance is UnaryExpression { NodeType: ExpressionType.Convert or ExpressionType.TypeAs } cast
            && (cast.Type.IsInterface || cast.Type.IsAssignableFrom(cast.Operand.Type)))
        {
            return TypesOf(cast.Operand, model);
        }

        return [.. model.FindEntityTypes(instance.Type)];
    }

    private static ITypeBase? Target(ITypeBase type, string name) =>
        (ITypeBase?)type.FindComplexProperty(name)?.ComplexType
        ?? ((type as IEntityType)?.FindNavigation(name) is { IsCollection: false } one ? one.TargetEntityType : null);
}
