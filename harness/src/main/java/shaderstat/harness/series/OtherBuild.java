package shaderstat.harness.series;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.store.Store;

/** A commit of shaderstat itself, which measures through its own launcher. */
final class OtherBuild {
    private static final String LAUNCHER = "shaderstat";

    private OtherBuild() {}

    static boolean isIn(Path checkout) {
        return Files.isRegularFile(checkout.resolve(LAUNCHER)) && Files.isRegularFile(checkout.resolve("jvm.options"));
    }

    /** A run for each GPU. */
    static List<Run> run(KeptCheckout checkout, List<String> arguments, Catalogue catalogue) throws IOException {
        // An older build cannot open a newer one's database. The cache beside it stays.
        Path db = checkout.beside("other-build.db");
        Path log = checkout.beside("other-build.log");
        Files.deleteIfExists(db);
        List<String> command = new ArrayList<>(
                List.of(checkout.top().resolve(LAUNCHER).toString(), "run", "--name=commit", "--db=" + db));
        command.addAll(arguments);
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        process.getOutputStream().close();
        // With 1 it says that a budget is broken, which is for us to judge.
        int code = process.onExit().join().exitValue();
        if (code > 1 || !Files.exists(db)) {
            throw new InputException("its shaderstat exited with " + code + "\n"
                    + new String(Files.readAllBytes(log), StandardCharsets.UTF_8).strip());
        }
        try (Store store = Store.open(db, catalogue)) {
            return store.runs().stream()
                    .map(stored -> store.run(stored.info().name()))
                    .sorted(Comparator.comparing(run -> run.info().gpu()))
                    .toList();
        }
    }
}
