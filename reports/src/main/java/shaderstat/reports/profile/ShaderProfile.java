package shaderstat.reports.profile;

import java.util.List;

/**
 * The built-in model's account of one shader. Its fields are those of {@code explain --format json}.
 *
 * @param model the GPU model that it is for
 * @param files their lines' own costs and {@code noLine} add up to {@code total}
 * @param functions the costliest first, counting what they call
 * @param units the one with most cycles first
 * @param occupancy what limits it, and what would gain the next wave
 */
public record ShaderProfile(
        String model,
        Tally total,
        Tally noLine,
        List<ProfiledFile> files,
        List<ProfiledFunction> functions,
        List<ChipUnit> units,
        Peak peak,
        String occupancy) {

    public record Tally(long instrs, long cycles) {
        public static final Tally ZERO = new Tally(0, 0);

        public Tally times(int factor) {
            return new Tally(instrs * factor, cycles * factor);
        }

        public Tally plus(Tally other) {
            return new Tally(instrs + other.instrs, cycles + other.cycles);
        }
    }

    /** The lines that have a cost, and their neighbours. */
    public record ProfiledFile(String name, List<ProfiledLine> lines) {}

    /**
     * A line of source, whose text is empty if only its number is known.
     *
     * @param inclusive with the functions that it calls
     * @param registers the most VGPRs that are live at any of that code
     */
    public record ProfiledLine(int number, String text, Tally own, Tally inclusive, int registers) {}

    /** All the inlined copies of a function together. */
    public record ProfiledFunction(String name, Tally own, Tally inclusive) {}

    public record ChipUnit(String name, Tally cost) {}

    /**
     * Where the most VGPRs are live.
     *
     * @param place the line, and then the calls that lead to it; empty if it has none
     * @param live the largest first
     */
    public record Peak(int registers, List<String> place, List<HeldValue> live) {}

    /** The parts of a variable that one line made. Either text is empty if it is not known. */
    public record HeldValue(String name, String madeAt, int registers) {}
}
