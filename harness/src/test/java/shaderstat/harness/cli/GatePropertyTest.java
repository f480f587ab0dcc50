package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shaderstat.harness.cli.RandomProject.Guard;
import shaderstat.harness.cli.RandomProject.Shader;

/**
 * Makes a repository and a change at random. With an odd seed the change holds a regression and must fail, by the name
 * of what was hurt; with an even one it is harmless and must pass. {@code -Dshaderstat.repositories=2000} runs that
 * many, from the seed {@code -Dshaderstat.seed}.
 */
class GatePropertyTest {
    private final List<String> story = new ArrayList<>();
    private Random random;
    private RandomProject project;
    private Map<String, String> written = Map.of();
    private Repo repo;

    static IntStream seeds() {
        int first = Integer.getInteger("shaderstat.seed", 0);
        return IntStream.range(first, first + Integer.getInteger("shaderstat.repositories", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aPlantedRegressionNeverPassesAndAHarmlessEditNeverFails(int seed, @TempDir Path folder) throws IOException {
        random = new Random(new SplittableRandom(seed).nextLong());
        project = new RandomProject(random);
        IntStream.range(0, 2 + random.nextInt(2)).forEach(unused -> project.addShader());
        Shader victim = project.shaders.get(0);
        Shader broken = project.addShader();
        broken.broken = true;
        List<Repo> repos = createRepositories(folder.resolve("project"));
        write();
        repos.forEach(Repo::commit);
        boolean onBranch = random.nextBoolean();
        if (onBranch) {
            letMainMoveOn();
        }

        for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
            editHarmlessly(random.nextBoolean() ? victim : project.pick(project.shaders), victim);
        }
        String culprit = seed % 2 == 1 ? plant(victim, broken) : "";
        write();
        if (onBranch) {
            repos.forEach(Repo::commit);
        }

        Cli gate = repo.gate(onBranch ? "main" : "HEAD", "--no-cache");
        String told = "seed " + seed + ": " + story + "\n" + gate.out() + gate.err();
        assertThat(gate.exit()).as(told).isEqualTo(culprit.isEmpty() ? 0 : 1);
        if (!culprit.isEmpty()) {
            assertThat(gate.err().substring(gate.err().indexOf("FAILED")))
                    .as(told)
                    .containsPattern(culprit);
        }
    }

    /** The submodules first, as they are committed. */
    private List<Repo> createRepositories(Path top) {
        repo = Repo.create(top);
        List<Repo> repos = new ArrayList<>();
        for (String folder : List.of(RandomProject.SUBMODULE, "shaders")) {
            if (random.nextInt(folder.equals("shaders") ? 5 : 2) == 0) {
                story.add(folder + " is a submodule");
                repos.add(Repo.create(top.resolve(folder)));
                repo.register(folder);
            }
        }
        repos.add(repo);
        return repos;
    }

    /** Someone else makes a function of the project cheaper on main, for which the branch is not to blame. */
    private void letMainMoveOn() {
        story.add("on a branch");
        repo.git("branch", "topic");
        written.forEach((name, text) -> {
            if (!text.startsWith(RandomProject.LINK)
                    && !Files.exists(repo.top().resolve(name.substring(0, name.indexOf('/') + 1) + ".git"))) {
                repo.write(name, text.replace("sin(", "("));
            }
        });
        repo.commit().git("checkout", "-q", "topic");
    }

    private void editHarmlessly(Shader shader, Shader victim) {
        int edit = random.nextInt(shader.broken ? 4 : 12);
        story.add("edit " + edit + " of " + shader.file() + " " + shader.home + " " + shader.guard);
        switch (edit) {
            case 0 -> shader.commented = true;
            case 1 -> shader.respaced = true;
            case 2 -> shader.name += "_moved";
            case 3 -> shader.linkRepointed = true;
            case 4 -> shader.folder = "moved/" + shader.folder;
            case 5 -> shader.newDefine = true;
            case 6 -> shader.secondEntry = true;
            case 7 -> project.addShader().size += 20;
            case 8 -> project.shaders.removeIf(other -> other.equals(shader) && !other.equals(victim));
            case 9 -> project.hostEdits++;
            case 10 -> project.unreadCommented = true;
            default -> shader.size = shader.guard == Guard.DEFINE_OF_NO_PERMUTATION ? shader.size : 3;
        }
    }

    /** Gives a pattern for the name that the failure must hold. */
    private String plant(Shader victim, Shader broken) {
        int regression = random.nextInt(10);
        story.add("regression " + regression + " of " + victim.file() + " " + victim.home + " " + victim.guard);
        Shader hurt = victim;
        switch (regression) {
            case 0 -> victim.broken = true;
            case 1 -> {
                hurt = broken;
                broken.size += 10;
            }
            case 2 -> {
                hurt = project.addShader();
                hurt.broken = true;
            }
            case 3 -> {
                project.unreadSize++;
                return "water\\.metal";
            }
            default -> {
                if (victim.taps > 0 && regression < 7) {
                    victim.taps = 8;
                } else {
                    victim.size += 8 + random.nextInt(30);
                }
            }
        }
        return "(s|work)" + hurt.id + "[._]";
    }

    private void write() throws IOException {
        Map<String, String> files = project.files();
        for (String name : written.keySet()) {
            if (!files.containsKey(name)) {
                repo.delete(name);
            }
        }
        for (Map.Entry<String, String> file : files.entrySet()) {
            if (file.getValue().startsWith(RandomProject.LINK)) {
                repo.link(file.getKey(), file.getValue().substring(RandomProject.LINK.length()));
            } else {
                repo.write(file.getKey(), file.getValue());
            }
        }
        written = files;
    }
}
