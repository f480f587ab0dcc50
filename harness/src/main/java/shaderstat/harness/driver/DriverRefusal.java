package shaderstat.harness.driver;

import shaderstat.harness.backend.Outcome;
import shaderstat.stats.Status;

/** A driver has no device to offer, or no result for a job. */
public final class DriverRefusal extends Exception {
    private static final long serialVersionUID = 1L;

    private final Status status;

    /** @param status what the job's rows get */
    public DriverRefusal(Status status, String reason) {
        super(reason);
        this.status = status;
    }

    public Outcome outcome() {
        return Outcome.failure(status, String.valueOf(getMessage()));
    }
}
