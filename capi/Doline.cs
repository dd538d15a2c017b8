// doline's caves for C#. Put this file among your scripts, and the native library where your engine finds plug-ins.
// It needs C# 7 and no unsafe code. A Cave is plain data, so it needs no disposing, and any thread may make one.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Doline
{
    /// <summary>The settings are wrong, or the cave cannot be made. The message says why.</summary>
    public sealed class DolineException : Exception
    {
        public DolineException(string message) : base(message) { }
    }

    /// <summary>A cell, from 0 at the top left.</summary>
    public struct Cell
    {
        public int X, Y, Z;

        public override string ToString() => $"{X},{Y},{Z}";
    }

    /// <summary>A scattered thing or a stamp, at its top left cell.</summary>
    public struct Placement
    {
        public string Name;
        public Cell Cell;
    }

    /// <summary>Cells of your own, which the settings name as in "mask=NAME". doline.h lists their uses.</summary>
    public sealed class NamedGrid
    {
        public const byte Floor = 0, Wall = 1, Free = 2;

        internal readonly string Name;
        internal readonly byte[] Cells;
        internal readonly int Width, Height, Depth;

        public NamedGrid(string name, byte[] cells, int width, int height, int depth = 0)
        {
            if (cells.LongLength != (long)width * height * Math.Max(depth, 1))
                throw new ArgumentException($"{name} has {cells.Length} cells, which does not fit its size");
            Name = name;
            Cells = cells;
            Width = width;
            Height = height;
            Depth = depth;
        }
    }

    public sealed class Cave
    {
        /// <summary>The depth of a flat cave is 0.</summary>
        public readonly int Width, Height, Depth;

        /// <summary>1 for wall and 0 for floor, at the index x + Width * (y + Height * z).</summary>
        public readonly byte[] Cells;

        public readonly ulong Seed;
        public readonly string Digest;

        /// <summary>With the setting "spawn", if there is any floor.</summary>
        public readonly Cell? Start, Exit;

        /// <summary>Of a chunk: left, right, top and bottom.</summary>
        public readonly List<Cell> Doors = new List<Cell>();

        public readonly List<Placement> Objects = new List<Placement>();
        public readonly List<Placement> Stamps = new List<Placement>();

        /// <summary>With the setting "outlines": closed polygons, each as x and y for every corner.</summary>
        public readonly List<double[]> Outlines = new List<double[]>();

        /// <summary>If they were asked for: 0 for wall, and the regions of floor count from 1.</summary>
        public readonly int[] Regions;
        public readonly int RegionCount;

        /// <summary>If they were asked for: each cell's tile from 0. Floor is 16 or 47.</summary>
        public readonly byte[] Tiles;

        public static string Version => Text(Native.doline_version());

        public bool IsWall(int x, int y, int z = 0) => Cells[x + Width * (y + Height * z)] != 0;

        /// <summary>Makes a cave from settings such as "size=80x50 seed=7 connect=true".</summary>
        /// <param name="regions">Whether to label the regions of floor.</param>
        /// <param name="autotile">16 or 47, to pick each cell's tile from a set of so many walls.</param>
        /// <exception cref="DolineException">The cave cannot be made.</exception>
        public Cave(string settings, IList<NamedGrid> grids = null, bool regions = false, int autotile = 0)
        {
            IntPtr cave = Make(settings, grids ?? new NamedGrid[0]);
            try
            {
                Width = Native.doline_cave_width(cave);
                Height = Native.doline_cave_height(cave);
                Depth = Native.doline_cave_depth(cave);
                Cells = new byte[Width * Height * Math.Max(Depth, 1)];
                Marshal.Copy(Native.doline_cave_cells(cave), Cells, 0, Cells.Length);
                Seed = Native.doline_cave_seed(cave);
                Digest = Text(Native.doline_cave_digest(cave));
                if (Native.doline_cave_start(cave, out Cell cell) != 0) Start = cell;
                if (Native.doline_cave_exit(cave, out cell) != 0) Exit = cell;
                CopyLists(cave);
                if (regions && (RegionCount = Native.doline_cave_regions(cave, Regions = new int[Cells.Length])) < 0)
                    throw new DolineException("there is not enough memory to label the regions");
                if (autotile != 0 && Native.doline_cave_tiles(cave, autotile, Tiles = new byte[Cells.Length]) == 0)
                    throw new DolineException("autotile is 16 or 47, for flat grids of squares");
            }
            finally
            {
                Native.doline_cave_free(cave);
            }
        }

        void CopyLists(IntPtr cave)
        {
            IntPtr found;
            Cell cell;
            int corners;
            while (Native.doline_cave_door(cave, Doors.Count, out cell) != 0) Doors.Add(cell);
            while ((found = Native.doline_cave_object(cave, Objects.Count, out cell)) != IntPtr.Zero)
                Objects.Add(new Placement { Name = Text(found), Cell = cell });
            while ((found = Native.doline_cave_stamp(cave, Stamps.Count, out cell)) != IntPtr.Zero)
                Stamps.Add(new Placement { Name = Text(found), Cell = cell });
            while ((found = Native.doline_cave_outline(cave, Outlines.Count, out corners)) != IntPtr.Zero)
            {
                var outline = new double[2 * corners];
                Marshal.Copy(found, outline, 0, outline.Length);
                Outlines.Add(outline);
            }
        }

        static IntPtr Make(string settings, IList<NamedGrid> grids)
        {
            var pinned = new List<GCHandle>();
            Func<byte[], IntPtr> pin = bytes =>
            {
                pinned.Add(GCHandle.Alloc(bytes, GCHandleType.Pinned));
                return pinned[pinned.Count - 1].AddrOfPinnedObject();
            };
            try
            {
                var passed = new Native.Grid[grids.Count];
                for (int i = 0; i < passed.Length; ++i)
                {
                    NamedGrid grid = grids[i];
                    passed[i] = new Native.Grid
                    {
                        Name = pin(Bytes(grid.Name)), Cells = pin(grid.Cells),
                        Width = grid.Width, Height = grid.Height, Depth = grid.Depth,
                    };
                }
                var error = new byte[1024];
                IntPtr cave = Native.doline_cave_new_with(
                    Bytes(settings), passed, (UIntPtr)passed.Length, error, (UIntPtr)error.Length);
                if (cave == IntPtr.Zero) throw new DolineException(Text(pin(error)));
                return cave;
            }
            finally
            {
                foreach (GCHandle handle in pinned) handle.Free();
            }
        }

        static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text + "\0");

        static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text);

        static class Native
        {
            const string Library = "doline";
            const CallingConvention C = CallingConvention.Cdecl;

            [StructLayout(LayoutKind.Sequential)]
            public struct Grid
            {
                public IntPtr Name, Cells;
                public int Width, Height, Depth;
            }

            [DllImport(Library, CallingConvention = C)]
            public static extern IntPtr doline_version();
            [DllImport(Library, CallingConvention = C)]
            public static extern IntPtr doline_cave_new_with(
                byte[] settings, Grid[] grids, UIntPtr count, [Out] byte[] error, UIntPtr errorSize);
            [DllImport(Library, CallingConvention = C)]
            public static extern void doline_cave_free(IntPtr cave);
            [DllImport(Library, CallingConvention = C)]
            public static extern int doline_cave_width(IntPtr cave);
            [DllImport(Library, CallingConvention = C)]
            public static extern int doline_cave_height(IntPtr cave);
            [DllImport(Library, CallingConvention = C)]
            public static extern int doline_cave_depth(IntPtr cave);
            [DllImport(Library, CallingConvention = C)]
            public static extern IntPtr doline_cave_cells(IntPtr cave);
            [DllImport(Library, CallingConvention = C)]
            public static extern ulong doline_cave_seed(IntPtr cave);
            [DllImport(Library, CallingConvention = C)]
            public static extern IntPtr doline_cave_digest(IntPtr cave);
            [DllImport(Library, CallingConvention = C)]
            public static extern int doline_cave_start(IntPtr cave, out Cell cell);
            [DllImport(Library, CallingConvention = C)]
            public static extern int doline_cave_exit(IntPtr cave, out Cell cell);
            [DllImport(Library, CallingConvention = C)]
            public static extern int doline_cave_door(IntPtr cave, int side, out Cell cell);
            [DllImport(Library, CallingConvention = C)]
            public static extern int doline_cave_regions(IntPtr cave, [Out] int[] labels);
            [DllImport(Library, CallingConvention = C)]
            public static extern int doline_cave_tiles(IntPtr cave, int set, [Out] byte[] tiles);
            [DllImport(Library, CallingConvention = C)]
            public static extern IntPtr doline_cave_object(IntPtr cave, int index, out Cell cell);
            [DllImport(Library, CallingConvention = C)]
            public static extern IntPtr doline_cave_stamp(IntPtr cave, int index, out Cell cell);
            [DllImport(Library, CallingConvention = C)]
            public static extern IntPtr doline_cave_outline(IntPtr cave, int index, out int corners);
        }
    }
}
