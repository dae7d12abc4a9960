namespace ChaCha20BLAKE2;

public static partial class EncryptedFile
{
    /// <summary>
    /// Gives the rest of a stream as an encrypted file to read from, as storage SDKs and <c>StreamContent</c> want it.
    /// The source is not read yet, but a passphrase is stretched here, which takes time.
    /// </summary>
    /// <param name="source">The plaintext, from where it stands.</param>
    /// <param name="secret">The key, passphrase or recipients. It may be disposed once this returns.</param>
    /// <param name="options">
    /// The context, the armor, the format and cost for a passphrase, and the plaintext's exact
    /// <see cref="EncryptedFileOptions.Length"/>. The work is done on the reader's thread, and reports no progress.
    /// </param>
    /// <param name="leaveOpen">
    /// Whether <paramref name="source"/> stays open when the result is disposed, or when this call fails.
    /// </param>
    /// <returns>
    /// A stream whose length is exact if the source can seek or the options declare one. It seeks if the source does
    /// and there is no armor. Its asynchronous calls make no synchronous read of the source.
    /// </returns>
    /// <remarks>
    /// A read throws <see cref="IOException"/> if the source is shorter or longer than that length, or if a part that
    /// is read again has changed, since its nonces are spent. Errors of the source pass through. After an error every
    /// later read fails. A cancelled read may be tried again if the stream seeks. A seek cancels a read that is
    /// waiting for the source.
    /// </remarks>
    public static Stream EncryptOnRead(
        Stream source, FileSecret secret, EncryptedFileOptions? options = null, bool leaveOpen = false) =>
        IoMode.Result(OpenCiphertext(source, secret, options, leaveOpen, IoMode.Sync(default)));

    /// <inheritdoc cref="EncryptOnRead"/>
    public static Task<Stream> EncryptOnReadAsync(
        Stream source,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        bool leaveOpen = false,
        CancellationToken cancellationToken = default) =>
        OpenCiphertext(source, secret, options, leaveOpen, IoMode.Async(cancellationToken)).AsTask();

    private static async ValueTask<Stream> OpenCiphertext(
        Stream source, FileSecret secret, EncryptedFileOptions? options, bool leaveOpen, IoMode io)
    {
        StreamArguments.CheckSource(source);
        Payload? payload = null;
        try
        {
            ArgumentNullException.ThrowIfNull(secret);
            options ??= EncryptedFileOptions.Default;
            if (options.Offset > 0)
            {
                throw new ArgumentException("Offset does not apply here. Set the source's position.", nameof(options));
            }

            io.Token.ThrowIfCancellationRequested();
            IFileFormat format = Formats.ForWriting(secret, options, replaced: null);
            (byte[] header, payload) =
                await format.Start(secret.Keys, options, replaced: null, io).ConfigureAwait(false);
            var plaintext = new PlaintextBlocks(source, payload.Layout, options.Length);
            ICiphertext file = new BinaryCiphertext(header, payload, plaintext);
            if (NewFile.ArmorFor(format, options, replaced: null) is { } armor)
            {
                file = new ArmoredCiphertext(file, armor);
            }

            return new CiphertextStream(file, leaveOpen ? null : source);
        }
        catch
        {
            payload?.Dispose();
            if (!leaveOpen)
            {
                await io.Close(source).ConfigureAwait(false);
            }

            throw;
        }
    }
}
