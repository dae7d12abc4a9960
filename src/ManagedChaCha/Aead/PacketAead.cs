namespace ManagedChaCha;

/// <summary>One call of <see cref="Rfc8439"/>, on checked arguments. With vectors, it takes the fast twin.</summary>
internal readonly ref partial struct PacketAead(
    Span<byte> output,
    ReadOnlySpan<byte> input,
    ReadOnlySpan<byte> nonce,
    ReadOnlySpan<byte> key,
    ReadOnlySpan<byte> associatedData)
{
    private readonly Span<byte> _output = output;
    private readonly ReadOnlySpan<byte> _input = input, _nonce = nonce, _key = key, _associatedData = associatedData;

    public partial void Encrypt(Span<byte> tag);

    public partial bool TryDecrypt(ReadOnlySpan<byte> tag);
}
