namespace ManagedChaCha;

/// <summary>The scope of a <see cref="Kernels.Limit"/> call.</summary>
public readonly ref struct KernelLimit
{
    private readonly Kernel? _previous;
    private readonly bool _isSet;

    internal KernelLimit(Kernel kernel)
    {
        _previous = Kernels.ThreadLimit;
        _isSet = true;
        Kernels.ThreadLimit = kernel;
    }

    /// <summary>Restores the limit that this thread had before.</summary>
    public void Dispose() => Kernels.ThreadLimit = _isSet ? _previous : Kernels.ThreadLimit;
}
