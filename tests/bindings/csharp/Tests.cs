// Tests Delvekit.cs. Its argument is the file that `reference` printed.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Delvekit;

static class Tests
{
    static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new InvalidOperationException($"Tests.cs:{line} failed");
    }

    static void Throws<T>(Func<object> call, string words, [CallerLineNumber] int line = 0) where T : Exception
    {
        string message = null;
        try { call(); }
        catch (T error) { message = error.Message; }
        Check(message != null && message.Contains(words), line);
    }

    static void Put(this List<object> all, params object[] parts) => all.AddRange(parts);

    static string Word(object part)
    {
        if (part is TilePoint p) return $"{p.X} {p.Y}";
        if (part is TileRect r) return $"{r.X} {r.Y} {r.Width} {r.Height}";
        if (part is bool flag) return flag ? "1" : "0";
        return part is string ? $"<{part}>" : $"{part}";
    }

    static string Words(Level level, TilePoint goal)
    {
        var all = new List<object> { level.Width, level.Height };
        foreach (byte tile in level.Tiles) all.Put(tile);
        Layout layout = level.Layout;
        if (layout != null)
        {
            var none = new TilePoint(-1, -1);
            all.Put(layout.Start, layout.Entrance ?? none, layout.Exit ?? none);
            foreach (Room room in layout.Rooms)
            {
                all.Put(room.Bounds, room.Box, room.Role, level.RoomAt(room.Bounds.Center));
                foreach (TileRect part in room.Parts) all.Put(part);
            }
            foreach (Doorway it in layout.Doors) all.Put(it.At, it.FirstRoom, it.SecondRoom, it.Passage, it.IsVertical, it.IsSecret);
            foreach (RoomLink it in layout.Links) all.Put(it.From, it.To, it.Passage);
            foreach (DoorLock it in layout.Locks) all.Put(it.At, it.Kind, it.Group);
            foreach (DoorKey it in layout.Keys) all.Put(it.At, it.Kind);
            foreach (ShortcutDoor it in layout.Shortcuts) all.Put(it.At, it.FarSide, it.Group);
            foreach (Marker it in layout.Markers) all.Put(it.At, it.Name);

            Route route = level.FindPath(layout.Start, goal, new Movement { Diagonal = true });
            foreach (TilePoint step in route.Points) all.Put(step);
            all.Put((int)(route.Cost * 1000));
            int[] costs = level.Tiles.Select((tile, i) => 1 + i % level.Width % 3).ToArray();
            var swimmer = new Movement { Cross = TileKinds.Walkable | TileKinds.Water, Costs = costs, Range = 40 };
            int[] distances = level.Distances(new[] { layout.Start, goal }, swimmer);
            bool[] seen = level.FieldOfView(layout.Start, 8);
            for (int i = 0; i < seen.Length; i++)
            {
                all.Put(distances[i], seen[i]);
                Check(seen[i] == level.LineOfSight(layout.Start, new TilePoint(i % level.Width, i / level.Width), 8));
            }
        }
        return string.Join(" ", all.Select(Word)) + " ";
    }

    static void GivesWhatCppGives(string line)
    {
        string[] fields = line.Split('\t'), numbers = fields[1].Split(' ');
        Func<int, int> number = index => int.Parse(numbers[index], CultureInfo.InvariantCulture);
        ulong seed = ulong.Parse(numbers[2], CultureInfo.InvariantCulture);
        var goal = new TilePoint(number(4), number(5));
        using (var plan = new Plan(fields[0]))
        using (Level level = plan.Generate(number(0), number(1), seed, number(3)))
        {
            Check(Words(level, goal) == fields[2]);
            Check(Words(Level.FromJson(level.ToJson()), goal) == fields[2]);
            if (level.Layout == null) Check(Words(plan.Window(number(0), number(1), seed, -5000000000, 70), goal) == fields[2]);
        }
    }

    static void ErrorsAreExceptions()
    {
        var plan = new Plan("bsp");
        Level level = plan.Generate(5);
        TilePoint start = level.Layout.Start;
        Throws<DelvekitException>(() => new Plan("bsp min_rom=5"), "did you mean min_room?");
        Throws<DelvekitException>(() => new Plan("bsp\0x"), "zero character");
        Throws<ArgumentNullException>(() => new Plan(null), "text");
        Throws<DelvekitException>(() => plan.Generate(2, 2, 5), "Bsp");
        Throws<DelvekitException>(() => plan.Generate(9000, 9000, 5), "max_tiles");
        Throws<DelvekitException>(() => level.FindPath(new TilePoint(0, 0), start), "inside a wall");
        Throws<DelvekitException>(() => level.FindPath(start, start, new Movement { Costs = new int[3] }), "one for each");
        Throws<DelvekitException>(() => level[level.Width, 0] = TileKind.Floor, "outside");
        plan.Dispose();
        level.Dispose();
        level.Dispose();
        Throws<ObjectDisposedException>(() => plan.Generate(5), "");
        Throws<ObjectDisposedException>(() => level.ToJson(), "Level");
        Check(level.FindPath(start, start).Points[0] == start);
    }

    static void PlansAndEdits()
    {
        var tower = new Plan("{\"generator\": \"bsp\", \"size\": \"45x21\", \"floors\": 3, \"seed\": \"crypt\"}");
        Check(tower.Width == 45 && tower.Height == 21 && tower.Floors == 3 && tower.Seed == Plan.SeedOf("Crypt"));
        Check(new Plan(tower.ToJson()).Generate(1, floor: 2).ToJson() == tower.Generate(1, floor: 2).ToJson());
        Check(tower.Generate(1).Layout.FindMarker("down") == tower.Generate(1, floor: 1).Layout.FindMarker("up"));
        Check(tower.Generate(1).Layout.FindMarker("sideways") == null && new Plan("bsp").Seed == null);

        Level level = tower.Generate(1);
        for (TileKind kind = TileKind.Wall; kind <= TileKind.SecretDoor; kind++)
        {
            level[(int)kind, 0] = kind;
            Check($"{(TileKinds)(1 << (int)kind)}" == $"{kind}");
        }
        Check(level.ToText().StartsWith("#.,+:~;^=%!", StringComparison.Ordinal) && level.ToSvg().Contains("<svg"));
        Check(level[-1, 1] == TileKind.Wall);

        var own = new TileGrid(3, 1);
        own[0, 0] = own[2, 0] = TileKind.Floor;
        own[1, 0] = TileKind.Hole;
        Check(own.FindPath(new TilePoint(0, 0), new TilePoint(2, 0)) == null);
        Check(own.FindPath(new TilePoint(0, 0), new TilePoint(2, 0), new Movement { Cross = TileKinds.Transparent }).Cost == 2);

        var hive = new Plan("{\"topology\": \"hexagons\", \"generator\": \"wilson\"}");
        Check(hive.MazeJson(1).Contains("\"hexagons\"") && hive.MazeSvg(1).Contains("<svg"));
        Maze maze = hive.GenerateMaze(1);
        string json = hive.MazeJson(1);
        Check(maze.Cells == 400 && json.Contains($"\"entrance\": {maze.Entrance},\n  \"exit\": {maze.Exit},"));
        Check(json.Contains($"\"solution\": [{string.Join(", ", maze.Solution)}]"));
        Check(json.Contains($"\"passages\": [{string.Join(", ", maze.Passages(399))}]}}\n"));
    }

    static void ThreadsShareAPlan()
    {
        var plan = new Plan("delve");
        Func<int, string> make = seed => plan.Generate((ulong)seed).ToJson();
        IEnumerable<int> seeds = Enumerable.Range(0, 200);
        Check(seeds.AsParallel().AsOrdered().WithDegreeOfParallelism(4).Select(make).ToList().SequenceEqual(seeds.Select(make)));
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    static void Main(string[] args)
    {
        string[] cases = File.ReadAllLines(args[0]);
        Check(cases.Length > 0);
        foreach (string line in cases) GivesWhatCppGives(line);
        ErrorsAreExceptions();
        PlansAndEdits();
        ThreadsShareAPlan();
        Console.WriteLine($"C#: {cases.Length} levels are those of C++");
    }
}
