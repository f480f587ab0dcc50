package shaderstat.harness.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.Job;
import shaderstat.harness.extract.Extraction;
import shaderstat.harness.runner.ChosenShaders;
import shaderstat.reports.number.Figures;
import shaderstat.stats.InputException;

@Command(
        name = "extract",
        description = "Write some shaders and pipelines out as a small corpus, to attach to a bug.",
        sortOptions = false,
        footer = {"", "Example:", "  shaderstat extract fossils/ --only compare-before..compare-after -o bug"})
final class ExtractCommand implements Callable<Integer> {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "The folder to write, which must be new or empty.")
    private Path folder;

    @Mixin
    private OnlyOption only;

    @Mixin
    private CorpusOptions corpusOptions;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() throws IOException {
        try (Stream<Path> files = Files.exists(folder) ? Files.list(folder) : Stream.empty()) {
            if (files.findAny().isPresent()) {
                throw new InputException("-o " + folder + " is not empty");
            }
        }
        ChosenShaders chosen = only.chosen(common);
        try (Corpus corpus = corpusOptions.source(common).scan()) {
            corpus.warnings().forEach(common::warn);
            List<Job> jobs = chosen == null
                    ? corpus.jobs()
                    : chosen.select(List.of(corpus.jobs())).get(0);
            int written = Extraction.write(jobs, folder, common::warn);
            if (written == 0) {
                throw new InputException("none of the shaders could be written");
            }
            common.err()
                    .println("Wrote " + Figures.grouped(written) + " of "
                            + Figures.grouped(corpus.jobs().size()) + " shaders and pipelines to " + folder + ".");
        }
        return ExitCode.DONE;
    }
}
