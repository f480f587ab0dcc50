package shaderstat.harness.init;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shaderstat.stats.Resources;

/** The files of {@code examples/engine} that set a project up on one CI host. They ship in the jar. */
public enum CiFiles {
    GITLAB(".gitlab-ci.yml", "ci/shaderstat/gitlab.yml", "ci/shaderstat/gitlab.sh"),
    GITHUB(".github/workflows/shaders.yml", "ci/shaderstat/github.sh");

    private static final List<String> SCRIPTS = List.of("gate.sh", "http.sh", "install.sh", "publish.sh");

    @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
    private final List<String> own;

    CiFiles(String... own) {
        this.own = List.of(own);
    }

    /** Writes those that the project lacks, and says what is left to do. */
    public void write(Path project, PrintWriter err) throws IOException {
        List<String> names = new ArrayList<>(own);
        for (String script : SCRIPTS) {
            names.add("ci/shaderstat/" + script);
        }
        for (String name : names) {
            Path file = project.resolve(name);
            String text = Resources.text(CiFiles.class, "example/" + name);
            if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                Files.createDirectories(file.resolveSibling(""));
                Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
                err.println("Wrote " + name + ".");
            } else if (!Arrays.equals(Files.readAllBytes(file), text.getBytes(StandardCharsets.UTF_8))) {
                err.println("Kept your " + name + "." + (name.equals(".gitlab-ci.yml") ? howToInclude(file) : ""));
            }
        }
        err.println("Set the address of shaderstat's archive in ci/shaderstat/install.sh.");
    }

    private static String howToInclude(Path pipeline) throws IOException {
        String text = new String(Files.readAllBytes(pipeline), StandardCharsets.UTF_8);
        if (text.contains("ci/shaderstat/gitlab.yml")) {
            return "";
        }
        boolean jobsChoosePipelines = text.contains("merge_request") && !text.contains("workflow:");
        return " Add this to it, with one of your stages:\n" + """
              include:
                - local: ci/shaderstat/gitlab.yml
                  inputs: {stage: test}
            """ + (jobsChoosePipelines ? """
                          shader-gate:
                            rules:  # those of your tests, so that it runs in the pipeline that blocks a merge
                              - if: $CI_PIPELINE_SOURCE == "merge_request_event"
                              - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
                        """ : "");
    }
}
