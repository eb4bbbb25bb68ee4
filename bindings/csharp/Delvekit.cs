// delvekit for .NET, Unity and Godot: this file, and the C library delvekit_c beside your program.
//
//     Level level = new Plan("bsp").Generate(60, 40, seed: 5);
//     bool open = level[3, 4] == TileKind.Floor;
//
// It is C# 7 with no unsafe code, and its names avoid those of the engines. What a member means is
// in delvekit.h and docs/bindings.md.
#if NET5_0_OR_GREATER
#nullable disable
#endif
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Delvekit
{
    /// <summary>A plan, a size or a query that is refused. The message gives the cure.</summary>
    public sealed class DelvekitException : Exception
    {
        public DelvekitException(string message) : base(message) { }
    }

    public enum TileKind : byte { Wall, Floor, Corridor, Door, Hole, Water, Shallows, Lava, Bridge, Plants, SecretDoor }

    /// <summary>A set of kinds, such as <c>Walkable | Hole</c> for a flier.</summary>
    [Flags]
    public enum TileKinds
    {
        None = 0, Wall = 1, Floor = 2, Corridor = 4, Door = 8, Hole = 16, Water = 32,
        Shallows = 64, Lava = 128, Bridge = 256, Plants = 512, SecretDoor = 1024,
        Walkable = Floor | Corridor | Shallows | Bridge | Plants | Door | SecretDoor,
        Transparent = Floor | Corridor | Shallows | Bridge | Plants | Hole | Water | Lava,
    }

    // The C library fills these in, so their fields are in the order of its structs.
#pragma warning disable 169, 649

    /// <summary>A tile, counted from the top left.</summary>
    public struct TilePoint : IEquatable<TilePoint>
    {
        public readonly int X, Y;
        public TilePoint(int x, int y) { X = x; Y = y; }
        public bool Equals(TilePoint other) => X == other.X && Y == other.Y;
        public override bool Equals(object obj) => obj is TilePoint && Equals((TilePoint)obj);
        public override int GetHashCode() => unchecked(X * 65599 + Y);
        public override string ToString() => $"({X}, {Y})";
        public static bool operator ==(TilePoint a, TilePoint b) => a.Equals(b);
        public static bool operator !=(TilePoint a, TilePoint b) => !a.Equals(b);
    }

    public struct TileRect
    {
        public readonly int X, Y, Width, Height;
        public TilePoint Center => new TilePoint(X + Width / 2, Y + Height / 2);
    }

    /// <summary>Its rooms are the one to the north or west, then the other; -1 for a corridor.</summary>
    public struct Doorway
    {
        public readonly TilePoint At;
        public readonly int FirstRoom, SecondRoom, Passage;
        readonly byte vertical, secret;
        public bool IsVertical => vertical != 0;
        public bool IsSecret => secret != 0;
    }

    public struct RoomLink { public readonly int From, To, Passage; }
    public struct DoorLock { public readonly TilePoint At; public readonly int Kind, Group; }
    public struct DoorKey { public readonly TilePoint At; public readonly int Kind; }
    public struct ShortcutDoor { public readonly TilePoint At, FarSide; public readonly int Group; }

    struct CRoom { public TileRect Bounds, Box; public IntPtr Role, Parts; public int PartCount; }
    struct CMarker { public TilePoint At; public IntPtr Name; }
    struct CLevel { public IntPtr Tiles; public int Width, Height; public IntPtr Layout; }
    struct CGrid { public IntPtr Tiles; public int Width, Height; }
    struct CMovement { public IntPtr Costs; public int Cross, Range, Body; public byte Diagonal; }
    struct CPath { public IntPtr Points; public int Count; public double Cost; }
    struct CMaze { public IntPtr Passages, FirstPassage, Solution; public int CellCount, SolutionCount, Entrance, Exit; }
    struct CInfo { public ulong Seed; public int Width, Height, Floors; public byte HasSeed, Endless, HasTopology; }

    struct CLayout
    {
        public TilePoint Start;
        public IntPtr Entrance, Exit, Rooms, Doors, Links, Locks, Keys, Shortcuts, Markers;
        public int RoomCount, DoorCount, LinkCount, LockCount, KeyCount, ShortcutCount, MarkerCount;
    }
#pragma warning restore 169, 649

    /// <summary>Bounds is all walkable, Box is round all its tiles, and Parts are its tiles.</summary>
    public sealed class Room
    {
        public readonly TileRect Bounds, Box;
        public readonly TileRect[] Parts;
        public readonly string Role;

        internal Room(CRoom it)
        {
            Bounds = it.Bounds;
            Box = it.Box;
            Parts = Native.List<TileRect>(it.Parts, it.PartCount);
            Role = Marshal.PtrToStringUTF8(it.Role);
        }
    }

    public sealed class Marker
    {
        public readonly TilePoint At;
        public readonly string Name;
        internal Marker(CMarker it) { At = it.At; Name = Marshal.PtrToStringUTF8(it.Name); }
    }

    /// <summary>What a level holds besides its tiles.</summary>
    public sealed class Layout
    {
        public readonly TilePoint Start;
        public readonly TilePoint? Entrance, Exit;
        public readonly Room[] Rooms;
        public readonly Doorway[] Doors;
        public readonly RoomLink[] Links;
        public readonly DoorLock[] Locks;
        public readonly DoorKey[] Keys;
        public readonly ShortcutDoor[] Shortcuts;
        public readonly Marker[] Markers;

        internal Layout(CLayout it)
        {
            Start = it.Start;
            if (it.Entrance != IntPtr.Zero) Entrance = Marshal.PtrToStructure<TilePoint>(it.Entrance);
            if (it.Exit != IntPtr.Zero) Exit = Marshal.PtrToStructure<TilePoint>(it.Exit);
            Rooms = Array.ConvertAll(Native.List<CRoom>(it.Rooms, it.RoomCount), room => new Room(room));
            Doors = Native.List<Doorway>(it.Doors, it.DoorCount);
            Links = Native.List<RoomLink>(it.Links, it.LinkCount);
            Locks = Native.List<DoorLock>(it.Locks, it.LockCount);
            Keys = Native.List<DoorKey>(it.Keys, it.KeyCount);
            Shortcuts = Native.List<ShortcutDoor>(it.Shortcuts, it.ShortcutCount);
            Markers = Array.ConvertAll(Native.List<CMarker>(it.Markers, it.MarkerCount), marker => new Marker(marker));
        }

        /// <summary>Where the first marker with this name is, such as a floor's "down".</summary>
        public TilePoint? FindMarker(string name) => Array.Find(Markers, marker => marker.Name == name)?.At;
    }

    /// <summary>How a walker moves. Costs is null, or has a number for each tile; 0 bars it.</summary>
    public sealed class Movement
    {
        public bool Diagonal;
        public TileKinds Cross = TileKinds.Walkable;
        public int[] Costs;
        public int Range = int.MaxValue, Body = 1;
    }

    public sealed class Route
    {
        public readonly TilePoint[] Points;
        public readonly double Cost;
        internal Route(CPath it) { Points = Native.List<TilePoint>(it.Points, it.Count); Cost = it.Cost; }
    }

    /// <summary>Tiles that you may edit and ask about. Every array goes by <c>y * Width + x</c>.</summary>
    public class TileGrid
    {
        public readonly int Width, Height;
        public readonly byte[] Tiles;

        /// <summary>Solid wall.</summary>
        public TileGrid(int width, int height)
        {
            if (width < 0 || height < 0) throw new DelvekitException($"a grid cannot be {width}x{height}");
            Width = width;
            Height = height;
            Tiles = new byte[checked(width * height)];
        }

        public bool Contains(int x, int y) => x >= 0 && y >= 0 && x < Width && y < Height;

        /// <summary>Outside the grid is wall, and cannot be set.</summary>
        public TileKind this[int x, int y]
        {
            get => Contains(x, y) ? (TileKind)Tiles[y * Width + x] : TileKind.Wall;
            set
            {
                if (!Contains(x, y)) throw new DelvekitException($"({x}, {y}) is outside the {Width}x{Height} grid");
                Tiles[y * Width + x] = (byte)value;
            }
        }

        /// <summary>The cheapest way, with both ends, or null if there is none.</summary>
        public Route FindPath(TilePoint from, TilePoint to, Movement movement = null)
        {
            IntPtr found = Ask(movement, (grid, how, error) => Native.dk_find_path(ref grid, from.X, from.Y, to.X, to.Y, ref how, error));
            CPath path = Marshal.PtrToStructure<CPath>(found);
            try { return path.Count == 0 ? null : new Route(path); }
            finally { Native.dk_path_free(found); }
        }

        /// <summary>For each tile, the cost from the nearest source; -1 if there is no way.</summary>
        public int[] Distances(TilePoint[] sources, Movement movement = null)
        {
            if (sources == null) throw new ArgumentNullException(nameof(sources));
            var distances = new int[Tiles.Length];
            Ask(movement, (grid, how, error) => Native.dk_distances(ref grid, sources, sources.Length, ref how, distances, error));
            return distances;
        }

        /// <summary>For each tile, whether it is seen.</summary>
        public bool[] FieldOfView(TilePoint from, int radius = int.MaxValue, TileKinds seeThrough = TileKinds.Transparent)
        {
            var seen = new byte[Tiles.Length];
            Ask(null, (grid, how, error) => Native.dk_field_of_view(ref grid, from.X, from.Y, radius, seeThrough, seen, error));
            return Array.ConvertAll(seen, flag => flag != 0);
        }

        public bool LineOfSight(TilePoint from, TilePoint to, int radius = int.MaxValue, TileKinds seeThrough = TileKinds.Transparent)
        {
            byte seen = 0;
            Ask(null, (grid, how, error) => Native.dk_line_of_sight(ref grid, from.X, from.Y, to.X, to.Y, radius, seeThrough, out seen, error));
            return seen != 0;
        }

        /// <summary>Holds the tiles and the costs still while C reads them.</summary>
        T Ask<T>(Movement movement, Func<CGrid, CMovement, byte[], T> query)
        {
            Movement it = movement ?? new Movement();
            int[] given = it.Costs;
            if (given != null && given.Length != Tiles.Length)
                throw new DelvekitException($"Costs has {given.Length} numbers; it must have one for each of {Tiles.Length} tiles");
            GCHandle tiles = GCHandle.Alloc(Tiles, GCHandleType.Pinned), costs = GCHandle.Alloc(given, GCHandleType.Pinned);
            try
            {
                var grid = new CGrid { Tiles = tiles.AddrOfPinnedObject(), Width = Width, Height = Height };
                var how = new CMovement { Cross = (int)it.Cross, Range = it.Range, Body = it.Body, Diagonal = Convert.ToByte(it.Diagonal) };
                if (given != null) how.Costs = costs.AddrOfPinnedObject();
                return Native.Call(error => query(grid, how, error));
            }
            finally { tiles.Free(); costs.Free(); }
        }
    }

    /// <summary>Dispose frees its native copy early. Only RoomAt and the To methods need that.</summary>
    public sealed class Level : TileGrid, IDisposable
    {
        /// <summary>Null for a window on an endless world.</summary>
        public readonly Layout Layout;
        readonly Handle handle;
        readonly IntPtr nativeTiles;

        Level(Handle made, CLevel it) : base(it.Width, it.Height)
        {
            nativeTiles = it.Tiles;
            if (Tiles.Length > 0) Marshal.Copy(it.Tiles, Tiles, 0, Tiles.Length);
            if (it.Layout != IntPtr.Zero) Layout = new Layout(Marshal.PtrToStructure<CLayout>(it.Layout));
            handle = made;
        }

        internal static Level From(Func<byte[], IntPtr> make)
        {
            IntPtr made = Native.Call(make);
            return new Level(new Handle(made, Native.dk_level_free), Marshal.PtrToStructure<CLevel>(made));
        }

        /// <summary>Loads what ToJson saved, in any language.</summary>
        public static Level FromJson(string json) => From(error => Native.dk_level_read(Native.Utf8(json), error));

        /// <summary>An index into Layout.Rooms, or -1.</summary>
        public int RoomAt(TilePoint at) => Native.dk_room_at(handle, at.X, at.Y);

        public string ToText() => Write(Native.AsText);
        public string ToJson() => Write(Native.AsJson);
        public string ToSvg() => Write(Native.AsSvg);
        public void Dispose() { lock (handle) handle.Dispose(); }

        string Write(int format)
        {
            lock (handle)
            {
                if (handle.IsClosed) throw new ObjectDisposedException(nameof(Level));
                if (Tiles.Length > 0) Marshal.Copy(Tiles, 0, nativeTiles, Tiles.Length);
                return Native.Take(error => Native.dk_level_write(handle, format, error));
            }
        }
    }

    /// <summary>A maze on a topology, whose cells are numbered.</summary>
    public sealed class Maze
    {
        public readonly int Cells, Entrance, Exit;
        public readonly int[] Solution;
        readonly int[] passages, firstPassage;

        internal Maze(CMaze it)
        {
            Cells = it.CellCount;
            Entrance = it.Entrance;
            Exit = it.Exit;
            Solution = Native.List<int>(it.Solution, it.SolutionCount);
            firstPassage = Native.List<int>(it.FirstPassage, Cells + 1);
            passages = Native.List<int>(it.Passages, firstPassage[Cells]);
        }

        /// <summary>The cells that this one opens into.</summary>
        public ArraySegment<int> Passages(int cell) =>
            new ArraySegment<int>(passages, firstPassage[cell], firstPassage[cell + 1] - firstPassage[cell]);
    }

    /// <summary>A plan that has been read and checked. Threads may share it.</summary>
    public sealed class Plan : IDisposable
    {
        /// <summary>The size of its level or first floor. Floors is 0 if it is one level.</summary>
        public readonly int Width, Height, Floors;
        public readonly ulong? Seed;
        readonly Handle handle;

        /// <summary>From JSON, or a generator such as "bsp min_room=5". A trusted plan has no limit on size or work.</summary>
        public Plan(string text, bool trusted = false)
        {
            handle = new Handle(Native.Call(error => Native.dk_plan_read(Native.Utf8(text), trusted ? 1 : 0, error)), Native.dk_plan_free);
            var info = new CInfo();
            Native.Call(error => Native.dk_plan_describe(handle, 0, 0, 0, out info, error));
            Width = info.Width;
            Height = info.Height;
            Floors = info.Floors;
            if (info.HasSeed != 0) Seed = info.Seed;
        }

        /// <summary>The seed that a word such as "crypt" stands for.</summary>
        public static ulong SeedOf(string text)
        {
            ulong seed = 0;
            Native.Call(error => Native.dk_seed_of(Native.Utf8(text), out seed, error));
            return seed;
        }

        /// <summary>At the plan's own size. Floors count from 0.</summary>
        public Level Generate(ulong seed, int floor = 0) => Generate(0, 0, seed, floor);

        public Level Generate(int width, int height, ulong seed, int floor = 0) =>
            Level.From(error => Native.dk_generate(handle, width, height, seed, floor, error));

        /// <summary>The part of an endless world whose top left tile is (x, y).</summary>
        public Level Window(int width, int height, ulong seed, long x, long y) =>
            Level.From(error => Native.dk_window(handle, width, height, seed, x, y, error));

        /// <summary>The maze of a plan with a topology, such as hexagons.</summary>
        public Maze GenerateMaze(ulong seed)
        {
            IntPtr made = Native.Call(error => Native.dk_generate_maze(handle, seed, error));
            try { return new Maze(Marshal.PtrToStructure<CMaze>(made)); }
            finally { Native.dk_maze_free(made); }
        }

        /// <summary>The same maze, with where each cell and wall lies.</summary>
        public string MazeJson(ulong seed) => Native.Take(error => Native.dk_maze_write(handle, seed, Native.AsJson, error));
        public string MazeSvg(ulong seed) => Native.Take(error => Native.dk_maze_write(handle, seed, Native.AsSvg, error));

        public string ToJson() => Native.Take(error => Native.dk_plan_write(handle, error));
        public void Dispose() => handle.Dispose();
    }

    sealed class Handle : SafeHandle
    {
        readonly Action<IntPtr> free;
        public Handle(IntPtr made, Action<IntPtr> free) : base(IntPtr.Zero, true) { handle = made; this.free = free; }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() { free(handle); return true; }
    }

    static class Native
    {
        public const int AsText = 0, AsJson = 1, AsSvg = 2;
        const int OutOfMemory = 2;

        /// <summary>Gives the call a dk_error, which is a code and then a message, and throws what it says.</summary>
        public static T Call<T>(Func<byte[], T> call)
        {
            var error = new byte[256];
            T result = call(error);
            int code = BitConverter.ToInt32(error, 0);
            if (code == 0) return result;
            string message = Encoding.UTF8.GetString(error, 4, Array.IndexOf(error, (byte)0, 4) - 4);
            if (code == OutOfMemory) throw new InsufficientMemoryException(message);
            throw new DelvekitException(message);
        }

        public static byte[] Utf8(string text)
        {
            if (text == null) throw new ArgumentNullException(nameof(text));
            if (Array.IndexOf(text.ToCharArray(), '\0') >= 0)
                throw new DelvekitException("the text has a zero character; if it comes from a file, save that as UTF-8");
            return Encoding.UTF8.GetBytes(text + '\0');
        }

        public static string Take(Func<byte[], IntPtr> write)
        {
            IntPtr text = Call(write);
            try { return Marshal.PtrToStringUTF8(text); }
            finally { dk_text_free(text); }
        }

        /// <summary>Copies them as bytes, since marshalling each takes longer than making a level. That needs no unsafe code.</summary>
        public static T[] List<T>(IntPtr first, int count)
        {
            var items = new T[count];
            if (count == 0) return items;
            var bytes = new byte[checked(count * Marshal.SizeOf<T>())];
            Marshal.Copy(first, bytes, 0, bytes.Length);
            GCHandle pinned = GCHandle.Alloc(items, GCHandleType.Pinned);
            Marshal.Copy(bytes, 0, pinned.AddrOfPinnedObject(), bytes.Length);
            pinned.Free();
            return items;
        }

        const string Library = "delvekit_c";
        const CallingConvention C = CallingConvention.Cdecl;
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr dk_plan_read(byte[] text, int flags, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)] public static extern void dk_plan_free(IntPtr plan);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr dk_plan_write(Handle plan, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)] public static extern void dk_text_free(IntPtr text);
        [DllImport(Library, CallingConvention = C)] public static extern byte dk_plan_describe(Handle plan, int width, int height, int floor, out CInfo info, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)] public static extern byte dk_seed_of(byte[] text, out ulong seed, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr dk_generate(Handle plan, int width, int height, ulong seed, int floor, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr dk_window(Handle plan, int width, int height, ulong seed, long x, long y, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr dk_level_read(byte[] json, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)] public static extern void dk_level_free(IntPtr level);
        [DllImport(Library, CallingConvention = C)] public static extern int dk_room_at(Handle level, int x, int y);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr dk_level_write(Handle level, int format, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr dk_generate_maze(Handle plan, ulong seed, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)] public static extern void dk_maze_free(IntPtr maze);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr dk_maze_write(Handle plan, ulong seed, int format, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr dk_find_path(ref CGrid grid, int fromX, int fromY, int toX, int toY, ref CMovement movement, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)] public static extern void dk_path_free(IntPtr path);
        [DllImport(Library, CallingConvention = C)] public static extern byte dk_distances(ref CGrid grid, TilePoint[] sources, int count, ref CMovement movement, [Out] int[] distances, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)] public static extern byte dk_field_of_view(ref CGrid grid, int x, int y, int radius, TileKinds seeThrough, [Out] byte[] seen, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)] public static extern byte dk_line_of_sight(ref CGrid grid, int fromX, int fromY, int toX, int toY, int radius, TileKinds seeThrough, out byte seen, [Out] byte[] error);
    }
}
