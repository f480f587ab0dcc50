package shaderstat.corpus.job;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds jobs by name in a list that is in order of app and shader, as a corpus's is. */
public record JobIndex(List<Job> sorted) {
    private static final Pattern LAST_CONSTANT = Pattern.compile("(.*)[@,](\\w+)=(?:(true|false)|(-?\\d{1,10}))");

    /** More than one where a file has several stages. */
    public List<Job> named(String app, String shader) {
        int first = 0;
        for (int end = sorted.size(); first < end; ) {
            int middle = (first + end) >>> 1;
            if (compare(sorted.get(middle), app, shader) < 0) {
                first = middle + 1;
            } else {
                end = middle;
            }
        }
        int last = first;
        while (last < sorted.size() && compare(sorted.get(last), app, shader) == 0) {
            last++;
        }
        return sorted.subList(first, last);
    }

    private static int compare(Job job, String app, String shader) {
        int order = job.app().compareTo(app);
        return order != 0 ? order : job.shader().compareTo(shader);
    }

    /** Also makes again a job that {@link Job#withConstants} has named. */
    public List<Job> namedOrVariant(String app, String shader) {
        List<Job> jobs = named(app, shader);
        Matcher variant = LAST_CONSTANT.matcher(shader);
        if (!jobs.isEmpty() || !variant.matches()) {
            return jobs;
        }
        Object value = variant.group(3) != null ? Boolean.valueOf(variant.group(3)) : Long.valueOf(variant.group(4));
        // A define that the manifest has lost looks like a constant, but the shader has none of that name.
        return namedOrVariant(app, variant.group(1)).stream()
                .map(job -> job.withConstants(Map.of(variant.group(2), value)))
                .filter(Job::loads)
                .toList();
    }
}
