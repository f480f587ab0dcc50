package shaderstat.harness.opengl;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.source.CompilerLog;
import shaderstat.corpus.source.ShaderTest;
import shaderstat.harness.opengl.child.GlReply.Rejected;

/** Makes a row's reason of Mesa's log: its first error, at the file and line where the user wrote it. */
final class GlErrors {
    /** Its groups are the number that {@code #line} gave the file, the line and the message. */
    private static final Pattern IN_GLSL = Pattern.compile("(\\d{1,9}):(\\d{1,9}):\\d+: (?:preprocessor )?(.*)");

    private static final Pattern IN_ASSEMBLY = Pattern.compile("()line (\\d{1,9}), char \\d+: (.*)");

    private GlErrors() {}

    /** @param stages those of a {@code .shader_test}, or the loose files in the order in which they were sent */
    static String reason(List<JobStage> stages, Rejected rejected) {
        String error = CompilerLog.firstError(rejected.log())
                .orElse(CompilerLog.shorten(rejected.log().strip().replace('\n', ' ')));
        if (rejected.shader() == Rejected.LINKER) {
            List<String> names = stages.stream()
                    .map(stage -> stage.files().get(0).name())
                    .distinct()
                    .toList();
            return "linking " + String.join(", ", names) + ": " + error;
        }
        Optional<ShaderTest.Code> section = stages.get(0)
                .shaderTest()
                .map(text -> new ShaderTest(text).code().get(rejected.shader()));
        List<InputFile> files =
                stages.get(section.isPresent() ? 0 : rejected.shader()).files();
        boolean isAssembly = section.isPresent() && section.get().isAssembly();
        Matcher place = (isAssembly ? IN_ASSEMBLY : IN_GLSL).matcher(error);
        if (!place.matches()) {
            return files.get(0).name() + ": " + error;
        }
        int file = section.isPresent() ? 0 : Integer.parseInt(place.group(1));
        int line = Integer.parseInt(place.group(2))
                + section.map(ShaderTest.Code::linesAbove).orElse(0);
        return files.get(file < files.size() ? file : 0).name() + ":" + line + ": " + place.group(3);
    }
}
