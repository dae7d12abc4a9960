using System.CommandLine;
using System.Net;
using MQTTnet.Server;

namespace ChaChaFrames.Gateway;

internal static class DemoCommand
{
    public static Command Create()
    {
        var command = new Command("demo", "Run a broker, a node, a gateway and a monitor, and show what they do.");
        command.SetAction(async (_, cancellation) =>
        {
            // Port 0 lets the system choose; the server writes its choice back into the options.
            MqttServerOptions options = new MqttServerOptionsBuilder()
                .WithDefaultEndpoint()
                .WithDefaultEndpointPort(0)
                .WithDefaultEndpointBoundIPAddress(IPAddress.Loopback)
                .WithDefaultEndpointBoundIPV6Address(IPAddress.None)
                .Build();
            using MqttServer server = new MqttServerFactory().CreateMqttServer(options);
            await server.StartAsync();
            DirectoryInfo folder = Directory.CreateTempSubdirectory("chacha-frames-");
            try
            {
                var broker = new Broker(new Uri($"mqtt://127.0.0.1:{options.DefaultEndpointOptions.Port}"));
                await new Demo(broker, folder.FullName).RunAsync(cancellation);
            }
            finally
            {
                await server.StopAsync();
                folder.Delete(recursive: true);
            }
        });
        return command;
    }
}
