package shaderstat.harness.driver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import shaderstat.corpus.job.Job;
import shaderstat.harness.backend.ResultExplainer;
import shaderstat.harness.backend.Subject;
import shaderstat.harness.explain.code.CodeDiff;
import shaderstat.reports.Explanation;
import shaderstat.reports.Explanation.Listing;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Status;

/** Explains a driver's result by its listings, under the driver's names for them. */
public final class DriverExplainer implements ResultExplainer {
    /** The driver of a stored run, opened again. */
    public interface Listings extends AutoCloseable {
        /** Whether the driver's files are still those that the run used. */
        boolean sameDriver();

        /** For each of the job's rows, its texts by title. Throws {@link InputException} if it does not compile. */
        Map<String, Map<String, String>> byStage(Job job);

        @Override
        void close();
    }

    /** RADV's step between NIR and the assembly, which says the same as those at greater length. */
    private static final String BACK_END_IR = "ACO IR";

    private final Function<RunInfo.Compiler, Listings> reopen;
    private final Map<RunInfo.Compiler, Listings> drivers = new HashMap<>();

    public DriverExplainer(Function<RunInfo.Compiler, Listings> reopen) {
        this.reopen = reopen;
    }

    @Override
    public List<Listing> account(Subject subject, boolean withIr, Set<String> findings) {
        List<Listing> sections = new ArrayList<>();
        listings(subject, findings).forEach((title, text) -> {
            if (withIr || !title.equals(BACK_END_IR)) {
                sections.add(Listing.plain(title, text.lines().toList()));
            }
        });
        return sections;
    }

    @Override
    public Explanation contrast(Subject before, Subject after, Set<String> findings) {
        Map<String, String> old = listings(before, findings);
        Map<String, String> now = listings(after, findings);
        if (old.isEmpty() || now.isEmpty()) {
            return new Explanation(List.of(), List.of());
        }
        boolean asRecorded = Stream.of(before, after)
                .allMatch(side -> side.sameSource()
                        && drivers.computeIfAbsent(side.run().compiler(), reopen)
                                .sameDriver());
        Explanation contrast = contrast(old, now);
        return asRecorded ? contrast : new Explanation(List.of(ResultExplainer.NOT_AS_RECORDED), contrast.listings());
    }

    @Override
    public List<String> differences(RunInfo before, RunInfo after) {
        String old = before.compiler().build();
        String now = after.compiler().build();
        return old.equals(now) ? List.of() : List.of("driver: " + old + " -> " + now);
    }

    @Override
    public void close() {
        drivers.values().forEach(Listings::close);
    }

    private Map<String, String> listings(Subject subject, Set<String> findings) {
        if (subject.row().status() != Status.OK) {
            // Asking again would at best repeat the crash or the wait.
            findings.add("It does not compile in " + subject.quotedRun() + ": "
                    + subject.row().trouble());
            return Map.of();
        }
        Job job = subject.job().get();
        Listings driver = drivers.computeIfAbsent(subject.run().compiler(), reopen);
        if (!driver.sameDriver()) {
            findings.add("Warning: " + subject.quotedRun() + " was made by another build of the driver.");
        }
        Map<String, String> listings =
                driver.byStage(job).getOrDefault(subject.row().stage(), Map.of());
        if (listings.isEmpty()) {
            findings.add("The driver of " + subject.quotedRun() + " gives no listing of this stage.");
        }
        return listings;
    }

    private static Explanation contrast(Map<String, String> before, Map<String, String> after) {
        Set<String> titles = new LinkedHashSet<>(after.keySet());
        titles.addAll(before.keySet());
        titles.remove(BACK_END_IR);
        List<String> findings = new ArrayList<>();
        List<Listing> listings = new ArrayList<>();
        for (String title : titles) {
            String old = before.getOrDefault(title, "");
            String now = after.getOrDefault(title, "");
            List<String> diff = CodeDiff.of(old, now);
            if (diff.isEmpty()) {
                findings.add(title + (old.equals(now) ? ": the same." : ": the same but for registers and numbering."));
            } else if (listings.isEmpty()) {
                findings.add("The runs first differ in the listing '" + title + "'.");
            }
            if (!diff.isEmpty()) {
                listings.add(new Listing(title, diff));
            }
        }
        return new Explanation(findings, listings);
    }
}
