package shaderstat.harness.compare;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.source.FileKind;
import shaderstat.reports.diff.Row;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;
import shaderstat.stats.source.RunPair;

/** The shaders of the side after that do not compile here, some of which are measured in another way. */
final class FailedShaders {
    private final ShaderEdits shaders;
    private final Set<String> sources = new HashSet<>();
    private final Set<String> compiledForAnyGpu = new HashSet<>();

    private FailedShaders(ShaderEdits shaders) {
        this.shaders = shaders;
    }

    static FailedShaders of(List<RunPair> pairs, ShaderEdits shaders) {
        FailedShaders failed = new FailedShaders(shaders);
        for (RunPair pair : pairs) {
            RunTable table = pair.after().table();
            for (int index = 0; index < table.size(); index++) {
                Row row = new Row(table, index);
                if (row.status() != Status.OK) {
                    failed.sourceOf(row).ifPresent(failed.sources::add);
                } else if (pairs.size() > 1) {
                    failed.compiledForAnyGpu.add(row.app() + "/" + row.shader());
                }
            }
        }
        return failed;
    }

    /** The sources that the project's own compiler may have made something of. */
    Set<String> sources() {
        return sources;
    }

    boolean isMeasuredElsewhere(Row failed, UnreadSources unread) {
        return (failed.exceedsChip() && compiledForAnyGpu.contains(failed.app() + "/" + failed.shader()))
                || sourceOf(failed).filter(unread::hasProducts).isPresent();
    }

    /** Empty where the source itself is at fault. The bundled compiler cannot always tell that of HLSL. */
    private Optional<String> sourceOf(Row failed) {
        return Optional.ofNullable(shaders.jobAfter(failed))
                .flatMap(job -> job.stages().stream()
                        .flatMap(stage -> stage.files().stream())
                        .findFirst())
                .map(InputFile::name)
                .filter(name -> failed.status() == Status.UNSUPPORTED || FileKind.of(name) == FileKind.HLSL);
    }
}
