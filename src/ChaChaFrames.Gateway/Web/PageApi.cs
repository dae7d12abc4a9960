using System.Text.Json;
using System.Text.Json.Serialization;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Routing;

namespace ChaChaFrames.Gateway;

/// <summary>
/// What the page's script asks for. It polls for snapshots, so nothing is ever queued for a browser, however slow.
/// </summary>
internal sealed class PageApi(PageJson json, Knowledge known, HistoryDatabase history)
{
    private const int PageSize = 50;

    private static readonly JsonSerializerOptions Format = new(JsonSerializerDefaults.Web)
    {
        Converters = { new JsonStringEnumConverter(JsonNamingPolicy.CamelCase) },

        // A write whose value is misspelt must not pass for a read.
        RespectRequiredConstructorParameters = true,
    };

    public void Map(IEndpointRouteBuilder routes)
    {
        routes.MapGet("/api/devices", Answer(SearchDevices));
        routes.MapGet("/api/devices/{device}", Answer(r => json.WithRequests(FindDevice(r))));
        routes.MapGet("/api/devices/{device}/history/{period}", Answer(ReadHistory));
        routes.MapGet("/api/refusals", Answer(ListRefusals));
        routes.MapPost("/api/devices/{device}/registers/{register}", Answer(StartRequestAsync));
    }

    private object SearchDevices(HttpRequest request) => json.Of(known.Fleet.Search(
        request.Query["search"].ToString().Trim(),
        Enum.TryParse(request.Query["only"], ignoreCase: true, out Presence only) ? only : null,
        int.TryParse(request.Query["page"], out int page) ? page - 1 : 0,
        PageSize), PageSize);

    private object ListRefusals(HttpRequest request) =>
        json.Of(known.Refusals.Latest(uint.TryParse(request.Query["device"], out uint number) ? number : null));

    private object ReadHistory(HttpRequest request)
    {
        Device device = FindDevice(request).Device;
        if (Array.Find(Period.All, period => period.Name.Equals(request.RouteValues["period"])) is not { } found)
        {
            throw NotFound("period");
        }

        return PageJson.Of(found, history.ReadSummaries(device.Number, found, known.Hearing.State.Now.Time));
    }

    private async Task<object> StartRequestAsync(HttpRequest request)
    {
        Device device = FindDevice(request).Device;
        if (!byte.TryParse(request.RouteValues["register"] as string, out byte id)
            || device.Registers.Find(id) is not { } register)
        {
            throw NotFound("register");
        }

        if (await JsonSerializer.DeserializeAsync<Order>(request.Body, Format) is not { } order)
        {
            throw new JsonException();
        }

        if (order.Value is not null && !register.IsWritable)
        {
            throw new WrongArgumentException($"{register.Name} is read-only.");
        }

        Message message = ValueText.ToRequest(register, order.Value);
        Requester.ThrowIfTooLong(device, message);
        if (!known.Requests.TryStart(device, message))
        {
            throw new BadHttpRequestException("An earlier request is still pending.", StatusCodes.Status409Conflict);
        }

        return json.WithRequests(FindDevice(request));
    }

    private DeviceSnapshot FindDevice(HttpRequest request)
    {
        if (!uint.TryParse(request.RouteValues["device"] as string, out uint number)
            || known.Fleet.Find(number) is not { } device)
        {
            throw NotFound("device");
        }

        return device;
    }

    private static BadHttpRequestException NotFound(string what) =>
        new($"There is no such {what}.", StatusCodes.Status404NotFound);

    private RequestDelegate Answer(Func<HttpRequest, object> view) => Answer(request => Task.FromResult(view(request)));

    private RequestDelegate Answer(Func<HttpRequest, Task<object>> view) => async context =>
    {
        object body;
        try
        {
            object shown = await view(context.Request);
            body = new { view = shown, status = json.Status() };
        }
        catch (Exception error) when (Explain(error) is var (status, reason))
        {
            await Doorkeeper.Refuse(context, status, reason);
            return;
        }

        await context.Response.WriteAsJsonAsync(body, Format);
    };

    private static (int Status, string Reason)? Explain(Exception error) => error switch
    {
        BadHttpRequestException bad => (bad.StatusCode, bad.Message),
        WrongArgumentException => (StatusCodes.Status400BadRequest, error.Message),
        JsonException =>
            (StatusCodes.Status400BadRequest, """Send {"value":"TEXT"} to write, or {"value":null} to read."""),
        IOException or InvalidDataException => (StatusCodes.Status500InternalServerError, error.Message),
        _ => null,
    };

    private sealed record Order(string? Value);
}
