package shaderstat.reports.dashboard;

import java.time.LocalDate;
import java.time.ZoneOffset;
import shaderstat.stats.RunInfo;
import shaderstat.stats.store.StoredRun;

/**
 * One run of a {@link Track}.
 *
 * @param name the one that it was given, even if a run of another branch has that name now
 */
record Night(StoredRun run, String name) {
    /** Under the name that it was given. */
    RunInfo info() {
        return run.info().withName(name);
    }

    String date() {
        return LocalDate.ofInstant(info().time(), ZoneOffset.UTC).toString();
    }

    /** Its name without its GPU, and its date unless the name has that. */
    String caption() {
        String given = info().givenName();
        return given.contains(date()) ? given : given + " · " + date();
    }

    /** The commits that may have made a step from an earlier night, as git takes them; or empty if they are not known. */
    String commitsSince(Night earlier) {
        String first = earlier.info().origin().shortCommit();
        String last = info().origin().shortCommit();
        if (first.isEmpty() || last.isEmpty()) {
            return last.isEmpty() ? "" : "up to " + last;
        }
        return first.equals(last) ? "no new commit since " + first : first + ".." + last;
    }
}
