package shaderstat.harness.backend;

import java.util.List;

/**
 * The statistics of one compiled shader, which become a row.
 *
 * @param stage its name in reports, or {@link #SAME_STAGE}
 * @param note a remark to keep with the row; usually empty
 * @param fields what the values are; executables should share one list where they can
 */
@SuppressWarnings("ArrayRecordComponent") // Boxed values would take four times the memory; nothing compares these.
public record Executable(String stage, String note, List<Field> fields, long[] values) {
    /** The label of the job's only stage, which differs between pipelines that share the stage. */
    public static final String SAME_STAGE = "";

    /**
     * A statistic, by any name that the catalogue knows it by.
     *
     * @param real whether its value is the {@linkplain Double#doubleToRawLongBits bits} of a double
     */
    public record Field(String statistic, boolean real) {}
}
