namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>What one maintenance call works with: a context, its keys as the call began, and columns.</summary>
internal sealed class Job
{
    private Job(DbContext context, IEnumerable<StoredColumn> columns, CancellationToken cancellation)
    {
        EncryptionExtension.RequireOwnModel(context);
        Context = context;
        Keys = EncryptionKeys.Of(context);
        Dialect = Dialect.Of(context);
        Columns = [.. columns];
        Cancellation = cancellation;
    }

    public DbContext Context { get; }

    public EncryptionKeys Keys { get; }

    public Dialect Dialect { get; }

    public IReadOnlyList<StoredColumn> Columns { get; }

    public CancellationToken Cancellation { get; }

    public static Job Of(DbContext context, CancellationToken cancellation)
    {
        ArgumentNullException.ThrowIfNull(context);
        return new Job(context, StoredColumn.AllOf(context), cancellation);
    }

    public static Job Of<TEntity>(IQueryable<TEntity> query, CancellationToken cancellation)
    {
        ArgumentNullException.ThrowIfNull(query);
        DbContext context = ContextProbe.ContextOf(query);
        if (context.Model.FindEntityTypes(typeof(TEntity)).ToArray() is not [{ } queried]
            || queried.IsOwned()
            || !queried.GetConcreteDerivedTypesInclusive().Any(type => type.GetTableName() != null))
        {
            throw new InvalidOperationException(
                $"The query gives {typeof(TEntity).Name}, but must give the entities of one type that has a table. "
                + "What they own is covered with them.");
        }

        IEnumerable<StoredColumn> columns =
            from column in StoredColumn.AllOf(context)
            let chosen = ChosenRows.Of(column.Property.DeclaringType.ContainingEntityType, query, queried)
            where chosen is not null
            select column with { Chosen = chosen };
        return new Job(context, columns, cancellation);
    }

    /// <summary>Runs a step again after a passing fault, if the context is set to.</summary>
    public Task<T> RetryingAsync<T>(Func<Task<T>> step) =>
        Context.Database.CreateExecutionStrategy().ExecuteAsync(_ => step(), Cancellation);
}
