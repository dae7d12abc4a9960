namespace ChaChaFrames.Gateway;

internal enum RequestState
{
    Pending,
    Confirmed,
    Refused,

    /// <summary>It left, or may have, and so it may still take effect.</summary>
    Unanswered,
    NotSent,
}

/// <summary>A read or a write from the page, and what is known of it. <see cref="RequestBoard"/> guards it.</summary>
/// <param name="Message">What was asked.</param>
internal sealed record Request(Message Message)
{
    private ulong _replyCounter;

    public RequestState State { get; private set; }

    /// <summary>Since when it has that state.</summary>
    public DateTimeOffset Time { get; set; }

    /// <summary>Whether an earlier request to the device has yet to end.</summary>
    public bool IsWaiting { get; set; }

    /// <summary>Null until its frame is sealed.</summary>
    public ulong? Counter { get; set; }

    /// <summary>The value in the node's reply, which need not be the one that was asked for.</summary>
    public RegisterValue? Answer { get; private set; }

    /// <summary>What stopped the request or the wait, if something did.</summary>
    public Exception? Failure { get; private set; }

    /// <summary>Whether the node has since said something that makes the outcome mislead.</summary>
    public bool IsOutdated { get; private set; }

    /// <summary>Ends it without a reply, unless one has come another way.</summary>
    public void End(RequestState state, Exception? failure, DateTimeOffset now)
    {
        if (State == RequestState.Pending)
        {
            State = state;
            Failure = failure;
            Time = now;
        }
    }

    /// <summary>Takes any frame of its device. A reply counts also after the wait for it has ended.</summary>
    public void Hear(OpenedFrame frame, DateTimeOffset now)
    {
        Message heard = frame.Message;
        bool isReply = heard.Command == FrameCommand.Reply;
        switch (State)
        {
            case RequestState.Pending or RequestState.Unanswered when isReply && heard.RequestCounter == Counter:
                State = heard.Value is null ? RequestState.Refused : RequestState.Confirmed;
                Answer = heard.Value;
                Failure = null;
                Time = now;
                _replyCounter = frame.Counter;
                break;
            case RequestState.Unanswered when isReply && heard.RequestCounter > Counter:
                IsOutdated = true;
                break;
            case RequestState.Confirmed when frame.Counter > _replyCounter && heard.Register == Message.Register:
                IsOutdated |= heard.Value is not null && heard.Value != Answer;
                break;
        }
    }
}
