// The C# side of survey.py.
using System.Diagnostics;
using Delvekit;

static Action CallFor(string call, Plan plan, ulong seed)
{
    if (call == "maze") return () => plan.GenerateMaze(seed);
    if (call == "make" || call == "layout") return () => plan.Generate(seed).Dispose();
    Level level = plan.Generate(seed);
    if (call == "to_svg") return () => level.ToSvg();
    if (call == "to_json") return () => level.ToJson();
    string text = level.ToJson();
    return () => Level.FromJson(text).Dispose();
}

while (Console.ReadLine()?.Split(' ', 3) is [var call, var seeds, var text])
{
    using var plan = new Plan(text);
    var calls = Enumerable.Range(0, int.Parse(seeds)).Select(seed => CallFor(call, plan, (ulong)seed)).ToArray();
    var least = Array.ConvertAll(calls, _ => double.PositiveInfinity);
    for (int turn = 0; turn < 5 * calls.Length; turn++)
    {
        int seed = turn % calls.Length;
        long began = Stopwatch.GetTimestamp();
        calls[seed]();
        least[seed] = Math.Min(least[seed], Stopwatch.GetElapsedTime(began).TotalMicroseconds);
    }
    Console.WriteLine(least.Average());
}
