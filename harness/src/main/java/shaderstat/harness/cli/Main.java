package shaderstat.harness.cli;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import shaderstat.harness.Build;
import shaderstat.stats.InputException;

/** Finds the command, runs it, and maps its outcome to an exit code. */
public final class Main {
    /** In the order that the help lists them. Only the one invoked is built, as Picocli takes long over each. */
    private static final Map<String, Class<?>> COMMANDS = new LinkedHashMap<>();

    /** The heading that stands in the help above a command and those that follow it. */
    private static final Map<String, String> JOBS = new HashMap<>();

    static {
        JOBS.put("demo", "Getting started");
        COMMANDS.put("demo", DemoCommand.class);
        COMMANDS.put("init", InitCommand.class);
        COMMANDS.put("gpus", GpusCommand.class);
        COMMANDS.put("completion", CompletionCommand.class);

        JOBS.put("compare", "Seeing what a change costs, and why");
        COMMANDS.put("compare", CompareCommand.class);
        COMMANDS.put("run", RunCommand.class);
        COMMANDS.put("diff", DiffCommand.class);
        COMMANDS.put("explain", ExplainCommand.class);
        COMMANDS.put("top", TopCommand.class);

        JOBS.put("merge", "Guarding an engine's shaders, night by night");
        COMMANDS.put("merge", MergeCommand.class);
        COMMANDS.put("prune", PruneCommand.class);
        COMMANDS.put("runs", RunsCommand.class);
        COMMANDS.put("dashboard", DashboardCommand.class);

        JOBS.put("series", "Working on a Mesa driver");
        COMMANDS.put("series", SeriesCommand.class);
        COMMANDS.put("extract", ExtractCommand.class);
        COMMANDS.put("import", ImportCommand.class);
        COMMANDS.put("export", ExportCommand.class);

        JOBS.put("passes", "Working on the built-in compiler");
        COMMANDS.put("passes", PassesCommand.class);
        COMMANDS.put("bisect", BisectCommand.class);
        COMMANDS.put("sweep", SweepCommand.class);
        COMMANDS.put("verify", VerifyCommand.class);
        COMMANDS.put("calibrate", CalibrateCommand.class);
    }

    private Main() {}

    public static void main(String[] args) {
        Preload.start(args);
        System.exit(run(new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err), args));
    }

    /** Runs one command line in this process, and returns its exit code. */
    public static int run(OutputStream stdout, OutputStream stderr, String... args) {
        StandardOutput results = new StandardOutput(stdout);
        PrintWriter out =
                new PrintWriter(new BufferedWriter(new OutputStreamWriter(results, StandardCharsets.UTF_8), 1 << 16));
        PrintWriter err = new PrintWriter(stderr, true, StandardCharsets.UTF_8);
        try {
            int code = dispatch(args, out, err);
            out.flush();
            results.checkWritten();
            return code;
        } catch (Exception | Error e) {
            out.flush();
            return Failures.report(e, err);
        } finally {
            err.flush();
        }
    }

    private static int dispatch(String[] args, PrintWriter out, PrintWriter err) throws Exception {
        if (args.length == 0) {
            everyCommand().usage(err);
            return ExitCode.BAD_INPUT;
        }
        switch (args[0]) {
            case "--version", "-V" -> out.println("shaderstat " + Build.version());
            case "--help", "-h", "help" -> (args.length > 1 ? command(args[1]) : everyCommand()).usage(out);
            default -> {
                CommandLine command = command(args[0]).setOut(out).setErr(err);
                return new CommandLine.RunLast().execute(command.parseArgs(Arrays.copyOfRange(args, 1, args.length)));
            }
        }
        return ExitCode.DONE;
    }

    private static CommandLine command(String name) {
        Class<?> type = COMMANDS.get(name);
        if (type == null) {
            throw new InputException("unknown command '" + name + "'", name, COMMANDS.keySet());
        }
        CommandLine command = new CommandLine(type);
        command.getCommandSpec().usageMessage().abbreviateSynopsis(true);
        return command.setCommandName("shaderstat " + name)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setUsageHelpWidth(110);
    }

    /** The whole tree of commands, for the help and for shell completion. */
    static CommandLine everyCommand() {
        CommandSpec root = CommandSpec.create().name("shaderstat").mixinStandardHelpOptions(true);
        root.usageMessage()
                .width(110)
                .description("Compiles stored shaders for a GPU, keeps their statistics, and reports what changed.")
                .footer(
                        "",
                        "Example:",
                        "  shaderstat compare shaders/ --gpu navi21 --before no-unroll --after default");
        CommandLine all = new CommandLine(root);
        COMMANDS.forEach(all::addSubcommand);
        all.getHelpSectionMap().remove(UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING);
        all.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Main::commandsByJob);
        return all;
    }

    private static String commandsByJob(CommandLine.Help help) {
        StringBuilder text = new StringBuilder();
        help.subcommands().forEach((name, command) -> {
            if (JOBS.containsKey(name)) {
                text.append('\n').append(JOBS.get(name)).append(":\n");
            }
            text.append(String.format(
                    "  %-12s%s\n", name, command.commandSpec().usageMessage().description()[0]));
        });
        return text.toString();
    }
}
