namespace ManagedChaCha;

/// <summary>The scope of a <see cref="Kernels.Limit"/> call.</summary>
public readonly ref struct KernelLimit
{
    private readonly Kernel? _previous;

    internal KernelLimit(Kernel kernel)
    {
        _previous = Kernels.ThreadLimit;
        Kernels.ThreadLimit = kernel;
    }

    /// <summary>Restores the limit that this thread had before.</summary>
    public void Dispose() => Kernels.ThreadLimit = _previous ?? Kernels.ThreadLimit;
}
