package shaderstat.corpus.process;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * How a pool starts its children.
 *
 * @param environment all the variables that a child gets
 * @param runner a program, with its options, that is given Java's command line to run; usually empty
 * @param output gets each line that a child prints
 */
public record ChildLaunch(Map<String, String> environment, List<String> runner, Consumer<String> output) {
    public static ChildLaunch with(Map<String, String> environment) {
        return new ChildLaunch(environment, List.of(), line -> {});
    }
}
