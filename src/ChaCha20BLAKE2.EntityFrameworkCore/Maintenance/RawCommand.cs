using System.Data.Common;
using Microsoft.EntityFrameworkCore.Diagnostics;
using Microsoft.EntityFrameworkCore.Infrastructure;
using Microsoft.EntityFrameworkCore.Storage;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>
/// One command on a context's connection, with its logging, interceptors and timeout. Maintenance works on tables, not
/// on entities, so that a box is read as it is stored and no entity is tracked.
/// </summary>
internal sealed class RawCommand(DbContext context) : IDisposable
{
    private readonly IRelationalConnection _connection = context.GetService<IRelationalConnection>();
    private readonly ISqlGenerationHelper _syntax = context.GetService<ISqlGenerationHelper>();
    private readonly IRelationalCommandBuilder _builder =
        context.GetService<IRelationalCommandBuilderFactory>().Create();
    private readonly RelationalTypeMapping _bytes =
        context.GetService<IRelationalTypeMappingSource>().FindMapping(typeof(byte[]))!;

    private readonly DbCommand _parameterFactory = context.Database.GetDbConnection().CreateCommand();

    public string Name(ITable table) => _syntax.DelimitIdentifier(table.Name, table.Schema);

    public string Name(IColumn column) => _syntax.DelimitIdentifier(column.Name);

    /// <summary>Adds a value for a column, as the database gives it, and returns its placeholder.</summary>
    public string Parameter(IColumn column, object value)
    {
        // A column's mapping gives the parameter its type, but must not convert the value again.
        string name = $"cb2_{_builder.Parameters.Count}", prefixed = _syntax.GenerateParameterName(name);
        DbParameter parameter = value is byte[] bytes
            ? _bytes.CreateParameter(_parameterFactory, prefixed, bytes)
            : column.StoreTypeMapping.CreateParameter(_parameterFactory, prefixed, null);
        parameter.Value = value;
        _builder.AddRawParameter(name, parameter);
        return _syntax.GenerateParameterNamePlaceholder(name);
    }

    public void Add(DbParameter parameter) => _builder.AddRawParameter(parameter.ParameterName, parameter);

    public Task<int> ExecuteAsync(string sql, CancellationToken cancellationToken) =>
        _builder.Append(sql).Build().ExecuteNonQueryAsync(Surroundings(), cancellationToken);

    public Task<RelationalDataReader> ExecuteReaderAsync(string sql, CancellationToken cancellationToken) =>
        _builder.Append(sql).Build().ExecuteReaderAsync(Surroundings(), cancellationToken);

    public void Dispose() => _parameterFactory.Dispose();

    private RelationalCommandParameterObject Surroundings() => new(
        _connection,
        new Dictionary<string, object?>(),
        readerColumns: null,
        context,
        context.GetService<IRelationalCommandDiagnosticsLogger>(),
        CommandSource.ExecuteSqlRaw);
}
