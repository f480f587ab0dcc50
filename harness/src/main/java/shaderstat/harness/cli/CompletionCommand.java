package shaderstat.harness.cli;

import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "completion",
        description = "Print the script that completes commands and options in bash and zsh.",
        footer = {"", "Example:", "  source <(shaderstat completion)"})
final class CompletionCommand implements Callable<Integer> {
    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        common.out().print(AutoComplete.bash("shaderstat", Main.everyCommand()));
        return ExitCode.DONE;
    }
}
