import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The rows that set one of our commands beside a peer, or beside another of ours, with a target for the ratio. */
final class RatioRows {
    private static final String REPLAY = "`fossilize-replay`";
    private static final String UNCACHED = "our uncached run";

    private final List<Row> rows = new ArrayList<>();
    private final Workspace work;
    private final Runs runs;
    private final Peers peers;
    private final Options options;
    private final String foz;
    private final Command replayOnRadv;

    RatioRows(Workspace work, Runs runs, Peers peers) {
        this.work = work;
        this.runs = runs;
        this.peers = peers;
        options = peers.options();
        foz = options.shared("data/mixed.foz");
        replayOnRadv = peers.replay(Peers.RADV, foz);
    }

    List<Row> all() {
        addBuiltIn();
        addGate();
        addVulkan();
        addOpenGl();
        addReporting();
        return rows;
    }

    private void addBuiltIn() {
        Command uncached = runs.uncached(runs.spirv + Runs.GPU);
        ratio(
                "run-spirv",
                "Uncached `run` of data/spirv",
                uncached,
                "`spirv-opt -O` under `xargs -P2`",
                peers.spirvOpt(runs.spirv),
                12);
        ratio("run-foz", "Uncached `run` of mixed.foz", runs.uncached(foz + Runs.GPU), REPLAY, replayOnRadv, 7);
        int copies = options.scaled(10);
        Command.Setup copied = work.made("copies.foz", "archive " + foz + " OUT " + copies);
        ratio(
                "run-copies",
                "The same, of " + copies + " distinct copies",
                runs.uncached("copies.foz" + Runs.GPU, copied),
                REPLAY,
                peers.replay(Peers.RADV, "copies.foz", copied),
                7);
        ratio(
                "run-five",
                "Uncached `run` of data/spirv on five GPU models",
                runs.uncached(runs.spirv + " --gpu polaris10,vega10,navi10,navi21,navi31"),
                "one model",
                uncached,
                0.5);
        ratio(
                "verify-spirv",
                "`verify` of data/spirv",
                work.ours("verify " + runs.spirv + Runs.GPU),
                UNCACHED,
                uncached,
                0.2);
        ratio(
                "rerun-spirv",
                "`run` of data/spirv again",
                runs.again("spirv", runs.spirv + Runs.GPU),
                UNCACHED,
                uncached,
                5);
        String lowerLimit = "run many --name second --set unroll.max-iterations=16 --db db/copy" + Runs.GPU;
        ratio(
                "rerun-limit",
                "`run` of " + Row.count(runs.many) + " shaders with another unroll limit",
                work.ours(lowerLimit, work.copy(runs.storedMany, "many")),
                "our first run",
                runs.firstRunOfMany,
                5);
    }

    /** The cache is that of a run of the commit, so the gate has the edited file to compile, and its lines to blame. */
    private void addGate() {
        int count = options.scaled(350) * Inputs.PERMUTATIONS_OF_A_FILE;
        Command.Setup sources = work.made("engine", Runs.committedSources(count));
        Command.Setup committed = () -> work.execute("git -C engine checkout -q .");
        Command.Setup edited =
                () -> work.execute("sed -i 's/tap \\* weight/pow(tap, vec4(weight))/' engine/app0/0.frag");
        Command first = work.ours(
                "run engine --name first --db db/engine" + Runs.GPU, sources, committed, work.fresh("engine"));
        String gate =
                "compare engine --before-corpus HEAD --fail-on 'Instrs>0' --format markdown --db db/copy" + Runs.GPU;
        // The edit must fail the gate, or nothing would be blamed.
        Command gated = work.ours(gate + "; [ $? = 1 ]", work.copy(work.stored("engine", first), "engine"), edited);
        ratio(
                "gate",
                "Gate on one edited file among " + Row.count(count) + " permutations, with blame",
                gated,
                "our first run",
                first,
                20);
    }

    private void addVulkan() {
        for (Peers.Driver driver : Peers.DRIVERS) {
            ratio(
                    "vulkan-run-" + driver.name().toLowerCase(Locale.ROOT),
                    "Uncached `run` of mixed.foz on " + driver.name(),
                    runs.uncached(foz + peers.ourOptions("vulkan", driver)),
                    REPLAY,
                    driver.equals(Peers.RADV) ? replayOnRadv : peers.replay(driver, foz),
                    1);
        }
        String onRadv = peers.ourOptions("vulkan", Peers.RADV);
        ratio(
                "vulkan-rerun",
                "`run` of mixed.foz on RADV again",
                runs.again("vulkan", foz + onRadv),
                REPLAY,
                replayOnRadv,
                5);
        int states = options.scaled(10);
        Command.Setup varied = work.made("states.foz", "states " + foz + " OUT " + states);
        ratio(
                "vulkan-states",
                "Uncached, on RADV, with each graphics pipeline in " + states + " states",
                runs.uncached("states.foz" + onRadv, varied),
                REPLAY,
                peers.replay(Peers.RADV, "states.foz", varied),
                2);
    }

    private void addOpenGl() {
        String what = peers.shaderDbShaders() + peers.ourOptions("opengl", Peers.RADV);
        Command run = peers.shaderDbRun(Peers.RADV);
        String peer = "shader-db's `run -j2`";
        ratio("opengl-run", "Uncached `run` of shader-db's shaders on radeonsi", runs.uncached(what), peer, run, 1);
        ratio("opengl-rerun", "The same again, cached", runs.again("opengl", what), peer, run, 10);
    }

    private void addReporting() {
        int many = runs.many;
        int most = options.scaled(707_053);
        String script = "`report-fossil.py`";
        Command peer = peers.reportFossil(Runs.csvs(many), runs.tables(many));
        ratio(
                "diff-stored",
                "`diff` of two stored runs of " + Row.count(many),
                runs.onImported("diff a b", many),
                script,
                peer,
                20);
        ratio(
                "diff-csv-many",
                "`diff` of two CSVs of " + Row.count(many) + " rows",
                work.ours("diff " + Runs.csvs(many), runs.tables(many)),
                script,
                peer,
                7);
        ratio(
                "diff-csv-most",
                "`diff` of two CSVs of " + Row.count(most) + " rows",
                work.ours("diff " + Runs.csvs(most), runs.tables(most)),
                script,
                peers.reportFossil(Runs.csvs(most), runs.tables(most)),
                12);
    }

    private void ratio(String name, String what, Command ours, String peerName, Command peer, double target) {
        rows.add(new Row(name, Row.Table.RATIOS, List.of(peer, ours), () -> {
            double ratio = peer.seconds() / ours.seconds();
            boolean lean = !name.startsWith("diff-csv") || ours.megabytes() <= peer.megabytes();
            String met = lean ? Row.yesOrNo(ratio >= target) : "no: memory";
            return Row.format(
                    "| %s | %s | %s | %s | %.2fx | %.2fx | %s |",
                    what, ours.cost(), peerName, peer.cost(), ratio, target, met);
        }));
    }
}
