package shaderstat.harness.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shaderstat.harness.Build;
import shaderstat.reports.dashboard.Dashboard;

@Command(
        name = "dashboard",
        description = "Write a static site of trends and nightly reports from the database.",
        footer = {"", "Example:", "  shaderstat dashboard --out public --branch main"})
final class DashboardCommand implements Callable<Integer> {
    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "The site's folder. Keep it between builds, and only new runs are read.")
    private Path out;

    @Option(
            names = "--branch",
            split = ",",
            paramLabel = "NAME",
            description = "Show only these branches (default: all).")
    private List<String> branches = new ArrayList<>();

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() throws IOException {
        Dashboard.Result site = new Dashboard(
                        common.db(), common.catalogue(), Build.fingerprint().toString())
                .write(out, branches);
        common.err().println(site.describe());
        common.out().println(site.frontPage());
        return ExitCode.DONE;
    }
}
