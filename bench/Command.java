import java.util.ArrayList;
import java.util.List;

/** A line of shell, run in the work folder, and its timings. Rows that share a command share its timings. */
record Command(String line, List<Setup> setups, List<Sample> samples) {
    /** Untimed work that a command needs done first. */
    interface Setup {
        void run() throws Exception;
    }

    record Sample(double seconds, long kibibytes) {}

    static Command of(String line, Setup... setups) {
        return new Command(line, new ArrayList<>(List.of(setups)), new ArrayList<>());
    }

    /** The median. */
    double seconds() {
        double[] sorted = samples.stream().mapToDouble(Sample::seconds).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    double megabytes() {
        return samples.stream().mapToLong(Sample::kibibytes).max().orElseThrow() * 1.024e-3;
    }

    String cost() {
        return Row.format("%.2f s, %,.0f MB", seconds(), megabytes());
    }
}
