package shaderstat.reports.diff;

/**
 * A change that no figure of a comparison accounts for.
 *
 * @param name a shader, or a file by its name below the root of the corpus
 * @param reason in a sentence with no full stop
 * @param fails false where the user has left the file out or accepted it, or where no shader could ever hold the change
 */
public record Unmeasured(String name, String reason, boolean fails) {}
