package shaderstat.corpus.manifest;

import java.util.List;
import java.util.Optional;
import shaderstat.corpus.source.SourceOptions;
import shaderstat.ir.Stage;
import shaderstat.stats.name.Glob;

/**
 * One {@code [[shader]]} table. An empty stage or entry point is left to the source.
 *
 * @param permutations none if it only gives options, which then hold for every shader of its files
 */
public record ShaderTable(
        Glob files, String place, Optional<String> entryPoint, SourceOptions options, List<Permutation> permutations) {
    /** For a file of which no table lists a shader. */
    public static final ShaderTable DEFAULT =
            new ShaderTable(Glob.below("", "**"), "", Optional.empty(), SourceOptions.NONE, List.of(Permutation.NONE));

    public Optional<Stage> stage() {
        return options.stage();
    }
}
