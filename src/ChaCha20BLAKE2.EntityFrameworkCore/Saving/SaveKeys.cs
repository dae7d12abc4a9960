using Microsoft.EntityFrameworkCore.Infrastructure;
using Microsoft.EntityFrameworkCore.Storage;
using Microsoft.EntityFrameworkCore.Update;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Lets all the rows of one save share their keys. EF Core makes the commands as it executes them.</summary>
internal sealed class SaveKeys(IBatchExecutor inner) : IBatchExecutor
{
    private bool _isSaving;
    private EncryptionKeys? _keys;

    public static EncryptionKeys Of(DbContext context) =>
        context.GetService<IBatchExecutor>() is SaveKeys { _isSaving: true } save
            ? save._keys ??= EncryptionKeys.Of(context)
            : EncryptionKeys.Of(context);

    public int Execute(IEnumerable<ModificationCommandBatch> commandBatches, IRelationalConnection connection)
    {
        _isSaving = true;
        try
        {
            return inner.Execute(commandBatches, connection);
        }
        finally
        {
            End();
        }
    }

    public async Task<int> ExecuteAsync(
        IEnumerable<ModificationCommandBatch> commandBatches,
        IRelationalConnection connection,
        CancellationToken cancellationToken = default)
    {
        _isSaving = true;
        try
        {
            return await inner.ExecuteAsync(commandBatches, connection, cancellationToken).ConfigureAwait(false);
        }
        finally
        {
            End();
        }
    }

    private void End()
    {
        _isSaving = false;
        _keys = null;
    }
}
