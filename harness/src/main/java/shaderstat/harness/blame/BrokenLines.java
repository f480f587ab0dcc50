package shaderstat.harness.blame;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.JobStage;
import shaderstat.harness.profile.ShaderFile;
import shaderstat.reports.blame.Blame;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.Uncompared;
import shaderstat.stats.Status;

/** Finds the lines that the errors of added and newly failing shaders name. */
final class BrokenLines {
    private BrokenLines() {}

    static List<Blame.BrokenLine> of(Diff diff, Function<Row, Optional<JobStage>> stages) {
        Uncompared rest = diff.uncompared();
        Map<String, List<Row>> byError = Stream.concat(
                        rest.newlyFailing().stream().map(Uncompared.Failure::failed), rest.onlyAfter().stream())
                .filter(row -> row.status() != Status.OK)
                .collect(Collectors.groupingBy(
                        row -> row.note().split("\n", 2)[0], LinkedHashMap::new, Collectors.toList()));
        List<Blame.BrokenLine> lines = new ArrayList<>();
        byError.forEach((error, rows) -> {
            for (InputFile file : stages.apply(rows.get(0)).map(JobStage::files).orElse(List.of())) {
                Matcher place = Pattern.compile("(?<![\\w/.])" + Pattern.quote(file.name()) + "[:(](\\d{1,9})")
                        .matcher(error);
                if (place.find()) {
                    String path = new ShaderFile(file.name(), file.content(), file).path();
                    lines.add(new Blame.BrokenLine(path, Integer.parseInt(place.group(1)), error, rows.size()));
                    break;
                }
            }
        });
        return lines;
    }
}
