// Prints a line about the cave of each argument.
using System;
using System.Linq;
using Doline;

static class Summary
{
    static void Main(string[] cases)
    {
        foreach (string settings in cases)
        {
            try
            {
                var cave = new Cave(settings, regions: true);
                Console.WriteLine(string.Join(" ", cave.Digest, cave.Seed, cave.Cells.Sum(cell => cell), cave.Regions.Max(),
                    cave.Doors.Count, cave.Objects.Count, cave.Outlines.Sum(outline => outline.Length / 2)));
            }
            catch (DolineException failure)
            {
                Console.WriteLine(failure.Message);
            }
        }
    }
}
