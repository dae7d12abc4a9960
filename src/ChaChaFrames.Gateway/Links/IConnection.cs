namespace ChaChaFrames.Gateway;

/// <summary>An open serial line or broker session. Its failures are <see cref="IOException"/>s.</summary>
internal interface IConnection : IAsyncDisposable
{
    /// <summary>Hands over what arrives. It ends only by throwing: when the connection is lost, or cancelled.</summary>
    Task ReceiveAsync(CancellationToken cancellation);

    Task SendAsync(Frame frame, CancellationToken cancellation);
}

/// <summary>Takes one result of parsing. A frame in it is valid until the returned task ends.</summary>
internal delegate ValueTask ResultHandler(ParseResult result, CancellationToken cancellation);
