// Prints a level with a prepared room, a start, an exit and some gold, and then its digest.
using System;
using System.Linq;
using Doline;

static class Level
{
    static void Main()
    {
        const string room = "#####" + "#...#" + "#...." + "#####";
        var vault = new NamedGrid("vault", room.Select(c => c == '#' ? NamedGrid.Wall : NamedGrid.Floor).ToArray(), 5, 4);
        var cave = new Cave("size=60x20 seed=7 border=1 connect spawn stamp=vault scatter=gold:5", new[] { vault });

        char[] map = cave.Cells.Select(cell => cell == 1 ? '#' : '.').ToArray();
        Action<Cell, char> mark = (cell, letter) => map[cell.X + cave.Width * cell.Y] = letter;
        mark(cave.Start.Value, '<');
        mark(cave.Exit.Value, '>');
        foreach (Placement thing in cave.Objects) mark(thing.Cell, '$');

        for (int y = 0; y < cave.Height; ++y) Console.WriteLine(map, y * cave.Width, cave.Width);
        Console.WriteLine(cave.Digest);
    }
}
