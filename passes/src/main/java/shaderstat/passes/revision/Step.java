package shaderstat.passes.revision;

import shaderstat.passes.Option;
import shaderstat.passes.Pass;

/** One entry of a revision's list of passes, in which a fixed-point group is the steps between two brackets. */
public sealed interface Step {
    /** How the step is written in TOML. Equal steps have equal text. */
    String text();

    /** Runs a pass, unless its {@code enabled} option is off. */
    record Run(Pass pass, Option.Flag enabled) implements Step {
        static final String SWITCH_SUFFIX = ".enabled";

        public static Run of(Pass pass) {
            return new Run(pass, new Option.Flag(pass.name() + SWITCH_SUFFIX, true, "Whether the pass runs at all."));
        }

        @Override
        public String text() {
            return '"' + pass.name() + "\",";
        }
    }

    /** Opens a group. */
    record GroupStart() implements Step {
        @Override
        public String text() {
            return "{ fixed-point = [";
        }
    }

    /** Closes a group, which repeats until a round changes nothing, or has had this many rounds. */
    record GroupEnd(int maxRounds) implements Step {
        @Override
        public String text() {
            return "], max-rounds = " + maxRounds + " },";
        }
    }
}
