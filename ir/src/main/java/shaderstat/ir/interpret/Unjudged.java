package shaderstat.ir.interpret;

/** Why a run, or every run of a shader, gives nothing to compare. */
public enum Unjudged {
    ENDLESS("no input lets it end within the limit of steps"),
    UNDEFINED_CONTROL("an undefined value decides a branch or where a store goes"),
    NO_EFFECT("no input leads to an effect with a defined value"),
    TOO_LARGE("its workgroup, or the memory that it touches, is too large to hold"),
    RACE("its result depends on the order in which invocations run");

    private final String reason;

    Unjudged(String reason) {
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }

    /** Ends a run. */
    public static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final Unjudged why;

        Stop(Unjudged why) {
            super(why.reason, null, false, false);
            this.why = why;
        }

        public Unjudged why() {
            return why;
        }
    }
}
